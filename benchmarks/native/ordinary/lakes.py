"""Count the lakes on a map of heights as the water rises."""

ROWS, COLUMNS = 12, 16


def lakes(heights, level):
    seen = [[False] * COLUMNS for _ in range(ROWS)]
    sizes = []
    for row in range(ROWS):
        for column in range(COLUMNS):
            if heights[row][column] >= level or seen[row][column]:
                continue
            seen[row][column] = True
            stack = [(row, column)]
            size = 0
            while stack:
                y, x = stack.pop()
                size += 1
                for v, u in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
                    if 0 <= v < ROWS and 0 <= u < COLUMNS and heights[v][u] < level and not seen[v][u]:
                        seen[v][u] = True
                        stack.append((v, u))
            sizes.append(size)
    return sizes


def main():
    heights = [[(x * x + 3 * y * y + x * y) % 11 for x in range(COLUMNS)] for y in range(ROWS)]
    check = 0
    for level in range(2, 9):
        sizes = lakes(heights, level)
        check += len(sizes) * 100 + max(sizes)
    print(check)


if __name__ == "__main__":
    main()
