"""Score guesses at a code of coloured pegs."""

SECRET = "RGGBY"


def marks(guess):
    black = sum(1 for a, b in zip(guess, SECRET, strict=True) if a == b)
    common = 0
    for colour in "RGBYOW":
        common += min(guess.count(colour), SECRET.count(colour))
    return black, common - black


def main():
    for guess in ["RRBBO", "GGRWY", "YBGGR", "RGBGY", "RGGBY"]:
        black, white = marks(guess)
        print(guess, "X" * black + "o" * white)
