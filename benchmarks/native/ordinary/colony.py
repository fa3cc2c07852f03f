"""Life, with the living cells in a set."""

from collections import Counter

AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def step(cells):
    counts = Counter((x + dx, y + dy) for x, y in cells for dx, dy in AROUND)
    return {cell for cell, count in counts.items() if count == 3 or (count == 2 and cell in cells)}


def main():
    cells = {(11, 10), (12, 10), (10, 11), (11, 11), (11, 12)}
    for _ in range(20):
        cells = step(cells)
    print(sum(x * 31 + y for x, y in cells))


if __name__ == "__main__":
    main()
