"""Rain runs to each square's lowest neighbour. Count what drains through each."""

SIZE = 14


def lowest_neighbour(heights, row, column):
    best = row, column
    for down, right in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        y, x = row + down, column + right
        if 0 <= y < SIZE and 0 <= x < SIZE and heights[y][x] < heights[best[0]][best[1]]:
            best = y, x
    return best


def main():
    heights = [[(x - 6) ** 2 + 3 * y + (x * 7 + y * 11) % 9 for x in range(SIZE)] for y in range(SIZE)]
    flow = [[0] * SIZE for _ in range(SIZE)]
    for row in range(SIZE):
        for column in range(SIZE):
            here = row, column
            while (below := lowest_neighbour(heights, *here)) != here:
                here = below
                flow[here[0]][here[1]] += 1
    print(max(max(row) for row in flow) * 1000 + sum(cell > 3 for row in flow for cell in row))


if __name__ == "__main__":
    main()
