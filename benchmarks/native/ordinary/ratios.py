"""Add up fractions exactly."""


def gcd(a, b):
    while b:
        a, b = b, a % b
    return a


class Fraction:
    def __init__(self, top, bottom):
        common = gcd(top, bottom)
        self.top = top // common
        self.bottom = bottom // common

    def __add__(self, other):
        return Fraction(self.top * other.bottom + other.top * self.bottom, self.bottom * other.bottom)


def main():
    check = 0
    for first in range(1, 31):
        total = Fraction(0, 1)
        for bottom in range(2, 11):
            total = total + Fraction(first % bottom, bottom)
        check += total.top + total.bottom
    print(check)


if __name__ == "__main__":
    main()
