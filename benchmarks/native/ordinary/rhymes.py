"""Find the rhyme scheme of some verses from the endings of their lines."""

VERSES = [
    [
        "The miller's cat sat by the door,",
        "And watched the rain all day;",
        "A mouse ran out across the floor,",
        "But she just turned away.",
    ],
    [
        "We left the town before the light,",
        "The road was long and white,",
        "We slept beside a mill that night,",
        "And woke to find a kite.",
    ],
    ["Bring me bread,", "Bring me tea!", "Shake your head,", "Let me be."],
]


def ending(line):
    word = line.rstrip(",;.!").split()[-1].lower()
    return word[-2:]


def scheme(verse):
    heard = []
    letters = ""
    for line in verse:
        sound = ending(line)
        if sound not in heard:
            heard.append(sound)
        letters += chr(ord("A") + heard.index(sound))
    return letters


def main():
    check = 0
    for turn in range(30):
        for letter in scheme(VERSES[turn % 3]):
            check = (check * 5 + ord(letter)) % 9973
    print(check)


if __name__ == "__main__":
    main()
