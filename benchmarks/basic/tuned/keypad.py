"""Spell words on a telephone's keys."""

KEYS = ["abc", "def", "ghi", "jkl", "mno", "pqrs", "tuv", "wxyz"]


def digit_for(letter):
    for number, letters in enumerate(KEYS, 2):
        if letter in letters:
            return str(number)
    return "0"


def main():
    for word in ("taxi", "flowers", "pizza now"):
        print(word, "".join(digit_for(letter) for letter in word))
