"""Score guesses at a hidden row of coloured pegs."""

SECRET = [3, 1, 4, 1]
GUESSES = [[1, 1, 2, 2], [3, 4, 1, 5], [3, 1, 1, 4], [3, 1, 4, 1]]


def score(guess):
    black = sum(a == b for a, b in zip(guess, SECRET, strict=True))
    shared = sum(min(guess.count(colour), SECRET.count(colour)) for colour in range(1, 7))
    return black, shared - black


def main():
    for turn, guess in enumerate(GUESSES, 1):
        black, white = score(guess)
        print("turn", turn, "black", black, "white", white)
