"""Solve simultaneous equations by Gaussian elimination."""

SIZE = 6


def solve(rows):
    for column in range(SIZE):
        pivot = max(range(column, SIZE), key=lambda row: abs(rows[row][column]))
        rows[column], rows[pivot] = rows[pivot], rows[column]
        for row in rows[column + 1 :]:
            factor = row[column] / rows[column][column]
            for at in range(column, SIZE + 1):
                row[at] -= factor * rows[column][at]
    values = [0.0] * SIZE
    for row in reversed(range(SIZE)):
        known = sum(rows[row][at] * values[at] for at in range(row + 1, SIZE))
        values[row] = (rows[row][SIZE] - known) / rows[row][row]
    return values


def main():
    x = 0.37
    check = 0
    for _ in range(3):
        rows = []
        for _ in range(SIZE):
            row = []
            for _ in range(SIZE + 1):
                x = 3.9 * x * (1.0 - x)
                row.append(x - 0.5)
            rows.append(row)
        for value in solve(rows):
            check = check * 2 + (value > 0.1)
    print(check)


if __name__ == "__main__":
    main()
