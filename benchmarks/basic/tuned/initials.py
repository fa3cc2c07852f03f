"""Shorten titles to their initials and their last word."""

TITLES = ["royal society of clock makers", "north sea ferry company", "friends of the old canal"]


def shortened(title):
    words = title.split(" ")
    letters = ""
    for word in words[:-1]:
        if word not in ("of", "the"):
            letters += word[0].upper() + "."
    return letters + " " + words[-1]


def main():
    for title in TITLES:
        print(shortened(title))
