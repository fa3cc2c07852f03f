"""Hangman, with a fixed order of guesses."""


def shown(word: str, guessed: str) -> str:
    return " ".join(letter if letter in guessed else "_" for letter in word)


def main() -> None:
    for word in ("castle", "rhythm"):
        guessed, lives = "", 5
        for guess in "etaoinshrdlcm":
            guessed += guess
            if guess not in word:
                lives -= 1
            if lives == 0 or all(letter in guessed for letter in word):
                break
        print(shown(word, guessed), "lives:", lives)


if __name__ == "__main__":
    main()
