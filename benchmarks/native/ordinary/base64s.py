"""Encode a message in Base64, and decode it again."""

DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
MESSAGE = "Meet me by the old mill at half past nine, and bring the map and a lantern."


def encode(text):
    out = ""
    for at in range(0, len(text), 3):
        chunk = text[at : at + 3]
        bits = 0
        for letter in chunk:
            bits = bits << 8 | ord(letter)
        bits <<= 8 * (3 - len(chunk))
        for place in range(4):
            out += DIGITS[bits >> (18 - 6 * place) & 63] if place <= len(chunk) else "="
    return out


def decode(code):
    out = ""
    bits = count = 0
    for digit in code.rstrip("="):
        bits = (bits << 6 | DIGITS.index(digit)) & 0xFFF
        count += 6
        if count >= 8:
            count -= 8
            out += chr(bits >> count & 127)
    return out


def main():
    check = 0
    for start in range(10):
        code = encode(MESSAGE[start:])
        check += len(code) + ord(code[5]) + (decode(code) == MESSAGE[start:]) * 1000
    print(check)


if __name__ == "__main__":
    main()
