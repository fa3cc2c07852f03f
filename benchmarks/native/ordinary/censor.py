"""Hide some words in each line of a chat."""

BANNED = {"darn", "heck", "drat"}
CHAT = [
    "well darn that was close",
    "what the heck is a wyvern",
    "drat and double drat",
    "nothing to see here at all",
]


def censored(line):
    return " ".join(word[0] + "*" * (len(word) - 1) if word in BANNED else word for word in line.split())


def main():
    check = 0
    for turn in range(16):
        clean = censored(CHAT[turn % 4])
        check += turn * clean.count("*") + len(clean)
    print(check)


if __name__ == "__main__":
    main()
