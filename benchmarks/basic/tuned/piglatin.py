"""Pig Latin."""


def translated(word):
    for at, letter in enumerate(word):
        if letter in "aeiou":
            return word + "way" if at == 0 else word[at:] + word[:at] + "ay"
    return word


def main():
    for line in ["the quick brown fox", "eats three apples", "by my street"]:
        print(" ".join(translated(word) for word in line.split()))
