"""Choose moves in a small game of flipping, by trying each on a copy of the board."""

SIZE = 4


def played(board, x, y, side):
    after = [row[:] for row in board]
    after[y][x] = side
    for nx, ny in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
        if 0 <= nx < SIZE and 0 <= ny < SIZE and after[ny][nx] == -side:
            after[ny][nx] = side
    return after


def value(board, side, depth):
    free = [(x, y) for y in range(SIZE) for x in range(SIZE) if board[y][x] == 0]
    if depth == 0 or not free:
        return side * sum(sum(row) for row in board)
    return max(-value(played(board, x, y, side), -side, depth - 1) for x, y in free)


def main():
    board = [[1, 0, -1, 0], [0, -1, 0, 1], [1, 0, 0, -1], [0, 1, -1, 0]]
    print(100 + value(board, 1, 2) * 10 + value(board, -1, 2))


if __name__ == "__main__":
    main()
