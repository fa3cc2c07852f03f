"""Fill a square with numbers in a spiral."""

SIZE = 5


def main():
    square = [[0] * SIZE for _ in range(SIZE)]
    x = y = dy = 0
    dx = 1
    for number in range(1, SIZE * SIZE + 1):
        square[y][x] = number
        if square[(y + dy) % SIZE][(x + dx) % SIZE]:
            dx, dy = -dy, dx
        x += dx
        y += dy
    for row in square:
        print("".join(f"{number:3}" for number in row))
    print("diagonal", sum(square[i][i] for i in range(SIZE)))
