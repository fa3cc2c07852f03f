"""Break codes of four pegs by always trying the first code that fits the answers so far."""


def answer(code, guess):
    exact = sum(a == b for a, b in zip(code, guess, strict=True))
    common = sum(min(code.count(colour), guess.count(colour)) for colour in range(4))
    return exact, common - exact


def solve(secret):
    left = [(a, b, c, d) for a in range(4) for b in range(4) for c in range(4) for d in range(4)]
    tries = 1
    while left[0] != secret:
        guess = left[0]
        heard = answer(secret, guess)
        left = [code for code in left if answer(code, guess) == heard]
        tries += 1
    return tries


def main():
    print(solve((3, 1, 2, 2)) * 10 + solve((2, 0, 3, 1)))


if __name__ == "__main__":
    main()
