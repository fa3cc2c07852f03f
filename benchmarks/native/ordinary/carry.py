"""Multiply long numbers that are kept as lists of digits."""


def times(first, second):
    digits = [0] * (len(first) + len(second))
    for i, a in enumerate(first):
        carry = 0
        for j, b in enumerate(second):
            total = digits[i + j] + a * b + carry
            digits[i + j] = total % 10
            carry = total // 10
        digits[i + len(second)] = carry
    while digits[-1] == 0:
        digits.pop()
    return digits


def main():
    number = [7]
    for _ in range(6):
        number = times(number, number)
    print(sum(place * digit for place, digit in enumerate(number)))


if __name__ == "__main__":
    main()
