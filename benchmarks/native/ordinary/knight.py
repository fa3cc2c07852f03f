"""Tour the board with a knight, always going where there are fewest ways on."""

SIZE = 8
JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def moves(board, x, y):
    found = []
    for dx, dy in JUMPS:
        if 0 <= x + dx < SIZE and 0 <= y + dy < SIZE and not board[y + dy][x + dx]:
            found.append((x + dx, y + dy))
    return found


def main():
    check = 0
    for start in range(2):
        board = [[0] * SIZE for _ in range(SIZE)]
        x, y = start, 0
        for step in range(1, SIZE * SIZE + 1):
            board[y][x] = step
            choices = moves(board, x, y)
            if not choices:
                break
            x, y = min(choices, key=lambda place: len(moves(board, place[0], place[1])))
        check += board[3][4] * 100 + board[7][7]
    print(check)


if __name__ == "__main__":
    main()
