"""Count the pairs of names that sound alike."""

NAMES = ["Robert", "Rupert", "Rubin", "Ashcraft", "Tymczak", "Pfister", "Smith", "Smyth", "Jackson", "Jaxon", "Lee"]
GROUPS = ["bfpv", "cgjkqsxz", "dt", "l", "mn", "r"]


def digit(letter):
    for number, group in enumerate(GROUPS, 1):
        if letter in group:
            return number
    return 0


def soundex(name):
    name = name.lower()
    code = name[0]
    last = digit(name[0])
    for letter in name[1:]:
        number = digit(letter)
        if number and number != last:
            code += str(number)
        last = number
    return (code + "000")[:4]


def main():
    pairs = 0
    for _ in range(5):
        codes = [soundex(name) for name in NAMES]
        pairs += sum(codes.count(code) - 1 for code in codes)
    print(pairs)


if __name__ == "__main__":
    main()
