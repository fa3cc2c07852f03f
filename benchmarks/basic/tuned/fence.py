"""Hide a message by writing it in a zigzag, and reading along the rows."""


def hide(message, rails):
    rows = [""] * rails
    row, step = 0, 1
    for letter in message:
        if letter == " ":
            continue
        rows[row] += letter
        if not 0 <= row + step < rails:
            step = -step
        row += step
    return " ".join(rows)


def main():
    for rails in (2, 3, 4):
        print(hide("we are discovered flee at once", rails))
