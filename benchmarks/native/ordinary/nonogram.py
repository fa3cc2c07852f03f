"""Work out the clues of a picture puzzle."""

SIZE = 12


def clue(cells):
    blocks = []
    length = 0
    for cell in cells:
        if cell:
            length += 1
        elif length:
            blocks.append(length)
            length = 0
    if length:
        blocks.append(length)
    return blocks


def main():
    check = 0
    for level in range(2, 7):
        picture = [[(x * y + x + level) % level != 1 for x in range(SIZE)] for y in range(SIZE)]
        columns = [[row[x] for row in picture] for x in range(SIZE)]
        for cells in picture + columns:
            blocks = clue(cells)
            check += len(blocks) * level + max(blocks, default=0)
    print(check)


if __name__ == "__main__":
    main()
