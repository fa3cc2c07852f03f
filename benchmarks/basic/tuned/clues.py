"""Mark guesses at a five-letter word."""

SECRET = "crane"


def mark(guess):
    marks = ""
    for place, letter in enumerate(guess):
        if letter == SECRET[place]:
            marks += letter.upper()
        elif letter in SECRET:
            marks += letter
        else:
            marks += "-"
    return marks


def main():
    for turn, guess in enumerate(["south", "learn", "nacre", "crate", "crane"], start=1):
        print(turn, guess, mark(guess))
        if guess == SECRET:
            print("Solved in", turn)
