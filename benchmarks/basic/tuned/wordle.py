"""Show which letters of each guess are in the word, and which in their places."""

WORD = "crane"


def hint(guess):
    marks = ""
    for place, letter in enumerate(guess):
        if letter == WORD[place]:
            marks += "#"
        elif letter in WORD:
            marks += "+"
        else:
            marks += "."
    return marks


def main():
    for guess in ["stare", "brace", "nacre", "crane"]:
        print(guess, hint(guess))
