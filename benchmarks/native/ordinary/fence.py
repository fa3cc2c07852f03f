"""Write a message in a zigzag, and read it off rail by rail."""

MESSAGE = "we are discovered flee at once and meet by the old mill"


def encoded(text, height):
    rails = [""] * height
    rail, step = 0, 1
    for letter in text:
        rails[rail] += letter
        if rail == 0:
            step = 1
        elif rail == height - 1:
            step = -1
        rail += step
    return "".join(rails)


def main():
    check = 0
    for height in range(2, 10):
        for letter in encoded(MESSAGE, height):
            check = (check * 5 + ord(letter)) % 9973
    print(check)


if __name__ == "__main__":
    main()
