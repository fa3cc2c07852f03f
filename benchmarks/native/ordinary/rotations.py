"""Count the places where each turn of a piece fits a field."""

FIELD = [[1 if (x * 7 + y * 3) % 5 == 0 else 0 for x in range(8)] for y in range(8)]
PIECES = [[[1, 1, 1], [0, 1, 0]], [[1, 1, 0], [0, 1, 1]], [[1, 0, 0], [1, 1, 1]]]


def rotated(piece):
    return [list(row) for row in zip(*piece[::-1], strict=False)]


def fits(piece, left, top):
    return not any(cell and FIELD[top + y][left + x] for y, row in enumerate(piece) for x, cell in enumerate(row))


def main():
    count = 0
    for piece in PIECES:
        for _ in range(4):
            piece = rotated(piece)
            for top in range(9 - len(piece)):
                count += sum(fits(piece, left, top) for left in range(9 - len(piece[0])))
    print(count)


if __name__ == "__main__":
    main()
