"""Langton's ant walks on a small board."""

SIZE = 9


def main():
    board = [[0] * SIZE for _ in range(SIZE)]
    x = y = SIZE // 2
    dx, dy = 0, -1
    for _ in range(60):
        if board[y][x]:
            dx, dy = dy, -dx
        else:
            dx, dy = -dy, dx
        board[y][x] = 1 - board[y][x]
        x = (x + dx) % SIZE
        y = (y + dy) % SIZE
    for row in board[1:8]:
        print("".join("#" if cell else "." for cell in row))
