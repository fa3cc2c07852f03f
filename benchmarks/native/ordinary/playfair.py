"""Encipher pairs of letters with a square made from a keyword."""

MESSAGE = "hidethegoldinthetreestumpbeforedawn"
KEYWORDS = ["playfair", "monarchy", "keyword", "lantern"]


def square_of(keyword):
    square = ""
    for letter in keyword + "abcdefghiklmnopqrstuvwxyz":
        if letter not in square:
            square += letter
    return square


def enciphered(text, square):
    result = ""
    for at in range(0, len(text) - 1, 2):
        row1, column1 = divmod(square.index(text[at]), 5)
        row2, column2 = divmod(square.index(text[at + 1]), 5)
        if row1 == row2:
            column1, column2 = (column1 + 1) % 5, (column2 + 1) % 5
        elif column1 == column2:
            row1, row2 = (row1 + 1) % 5, (row2 + 1) % 5
        else:
            column1, column2 = column2, column1
        result += square[row1 * 5 + column1] + square[row2 * 5 + column2]
    return result


def main():
    check = 0
    for keyword in KEYWORDS:
        square = square_of(keyword)
        twice = enciphered(enciphered(MESSAGE, square), square)
        check += sum(place * ord(letter) for place, letter in enumerate(twice))
    print(check)


if __name__ == "__main__":
    main()
