"""The area under a bell curve, by Simpson's rule."""

import math


def bell(x):
    return math.exp(-x * x / 2) / math.sqrt(2 * math.pi)


def area(f, low, high, strips):
    width = (high - low) / strips
    total = f(low) + f(high)
    for i in range(1, strips):
        total += f(low + i * width) * (4 if i % 2 else 2)
    return total * width / 3


def main():
    for spread in (1, 2, 3):
        print("within", spread, ":", round(area(bell, -spread, spread, 16) * 1000), "per 1000")
