"""The mean and the spread of some weights, and those far from the mean."""

from math import sqrt

WEIGHTS = [61.5, 58.0, 64.25, 79.0, 60.5, 57.75, 62.0, 44.5, 63.0, 59.5]


def main():
    mean = sum(WEIGHTS) / len(WEIGHTS)
    spread = sqrt(sum((weight - mean) ** 2 for weight in WEIGHTS) / len(WEIGHTS))
    print(f"mean {mean:.1f}, spread {spread:.1f}")
    for number, weight in enumerate(WEIGHTS, 1):
        if abs(weight - mean) > 1.5 * spread:
            print("number", number, "stands out")
