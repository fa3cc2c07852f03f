"""Count the ways to pay, and the ways across a town, remembering each answer."""

from functools import cache

COINS = (1, 2, 5, 10, 20, 50)


@cache
def ways(amount, kinds):
    if amount == 0:
        return 1
    if amount < 0 or kinds == 0:
        return 0
    return ways(amount, kinds - 1) + ways(amount - COINS[kinds - 1], kinds)


def steps(n, known):
    if n not in known:
        known[n] = 1 + steps(n // 2 if n % 2 == 0 else 3 * n + 1, known)
    return known[n]


def main():
    known = {1: 0}
    print(ways(60, 6) + sum(steps(n, known) for n in range(1, 27)))


if __name__ == "__main__":
    main()
