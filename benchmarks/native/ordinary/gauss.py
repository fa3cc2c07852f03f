"""Solve five equations by elimination."""

SIZE = 5


def solve(rows):
    for column in range(SIZE):
        pivot = max(range(column, SIZE), key=lambda row: abs(rows[row][column]))
        rows[column], rows[pivot] = rows[pivot], rows[column]
        for row in range(SIZE):
            if row != column:
                factor = rows[row][column] / rows[column][column]
                for place in range(column, SIZE + 1):
                    rows[row][place] -= factor * rows[column][place]
    return [rows[row][SIZE] / rows[row][row] for row in range(SIZE)]


def main():
    rows = [
        [(row * 7 + place * place * 3 + row * place) % 11 + 0.5 for place in range(SIZE + 1)] for row in range(SIZE)
    ]
    check = 0
    for value in solve(rows):
        check = check * 4 + (value > -0.5) + (value > 0) + (value > 0.5)
    print(check)


if __name__ == "__main__":
    main()
