"""Try every order of visiting six towns."""

from itertools import combinations, permutations

TOWNS = [(0, 0), (8, 3), (2, 9), (7, 7), (4, 1), (9, 9), (1, 5)]


def main():
    gaps = [[0] * len(TOWNS) for _ in TOWNS]
    for a, b in combinations(range(len(TOWNS)), 2):
        gaps[a][b] = gaps[b][a] = abs(TOWNS[a][0] - TOWNS[b][0]) + abs(TOWNS[a][1] - TOWNS[b][1])
    best = 999
    for order in permutations(range(1, 7)):
        length = gaps[0][order[0]] + gaps[order[-1]][0]
        for a, b in zip(order, order[1:], strict=False):  # noqa: RUF007
            length += gaps[a][b]
        best = min(best, length)
    print(best)


if __name__ == "__main__":
    main()
