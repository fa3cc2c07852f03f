"""Guess the syllables in lines of verse."""

LINES = [
    "The little boat came sailing home at eve",
    "A purple cloud lay over the quiet lake",
    "Nobody saw the heron rise and leave",
    "And only ripples followed in its wake",
]


def syllables(word):
    count = 0
    was_vowel = False
    for letter in word:
        is_vowel = letter in "aeiouy"
        if is_vowel and not was_vowel:
            count += 1
        was_vowel = is_vowel
    if word.endswith("e") and not word.endswith("le"):
        count -= 1
    return max(1, count)


def main():
    check = 0
    for reading in range(20):
        words = LINES[reading % 4].lower().split()
        check += reading * sum(syllables(word) for word in words)
    print(check)


if __name__ == "__main__":
    main()
