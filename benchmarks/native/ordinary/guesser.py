"""Break a code of three pegs, by keeping the codes that fit every answer."""

from itertools import product

COLOURS = 5


def score(guess, code):
    black = sum(a == b for a, b in zip(guess, code, strict=False))
    common = sum(min(guess.count(colour), code.count(colour)) for colour in range(COLOURS))
    return black, common - black


def solve(secret):
    codes = list(product(range(COLOURS), repeat=3))
    turns = 1
    while codes[0] != secret:
        guess = codes[0]
        answer = score(guess, secret)
        codes = [code for code in codes if score(guess, code) == answer]
        turns += 1
    return turns


def main():
    print(solve((4, 2, 3)) * 100 + solve((1, 4, 1)))


if __name__ == "__main__":
    main()
