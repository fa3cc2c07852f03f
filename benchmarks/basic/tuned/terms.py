"""Add up fractions, in lowest terms."""

from math import gcd


class Fraction:
    def __init__(self, top, bottom):
        common = gcd(top, bottom)
        self.top = top // common
        self.bottom = bottom // common

    def plus(self, other):
        return Fraction(self.top * other.bottom + other.top * self.bottom, self.bottom * other.bottom)


def main():
    total = Fraction(0, 1)
    for n in range(1, 15):
        total = total.plus(Fraction(2, n * (n + 2)))
        if n % 2 == 0:
            print(f"{n} terms: {total.top}/{total.bottom}")
