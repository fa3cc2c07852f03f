"""Send messages in Morse code, and time them in dots."""

CODES = [
    ".-",
    "-...",
    "-.-.",
    "-..",
    ".",
    "..-.",
    "--.",
    "....",
    "..",
    ".---",
    "-.-",
    ".-..",
    "--",
    "-.",
    "---",
    ".--.",
    "--.-",
    ".-.",
    "...",
    "-",
    "..-",
    "...-",
    ".--",
    "-..-",
    "-.--",
    "--..",
]
MESSAGES = ["ship ahoy", "send more coal", "weather fair and calm", "arriving at dawn"]


def encode(message):
    return " ".join("/" if sign == " " else CODES[ord(sign) - ord("a")] for sign in message)


def main():
    ticks = 0
    for turn in range(24):
        signal = encode(MESSAGES[turn % 4])
        ticks += 2 * signal.count(".") + 4 * signal.count("-") + len(signal)
    print(ticks)


if __name__ == "__main__":
    main()
