"""Find the perimeter that the most right triangles with whole sides share."""

from math import gcd

LIMIT = 1500


def main():
    counts = [0] * (LIMIT + 1)
    for m in range(2, 28):
        for n in range(1, m):
            if (m - n) % 2 == 1 and gcd(m, n) == 1:
                perimeter = 2 * m * (m + n)
                for multiple in range(perimeter, LIMIT + 1, perimeter):
                    counts[multiple] += 1
    best = counts.index(max(counts))
    print(best * 1000 + counts.count(1))


if __name__ == "__main__":
    main()
