"""Score guesses at a hidden code."""

SECRET = [3, 1, 4, 1]
GUESSES = [[1, 1, 2, 2], [3, 4, 5, 6], [1, 3, 1, 4], [3, 1, 1, 4], [3, 1, 4, 1]]


def score(guess: list[int]) -> tuple[int, int]:
    black = sum(1 for a, b in zip(guess, SECRET, strict=False) if a == b)
    common = sum(min(guess.count(colour), SECRET.count(colour)) for colour in range(1, 7))
    return black, common - black


def main() -> None:
    for turn, guess in enumerate(GUESSES, 1):
        black, white = score(guess)
        print(turn, "X" * black + "o" * white + "." * (4 - black - white))
        if black == 4:
            print("Solved")


if __name__ == "__main__":
    main()
