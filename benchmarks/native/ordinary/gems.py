"""Clear runs of three gems, and let the rest fall."""

SIZE = 8
seed = 3


def rand(n):
    global seed
    seed = (seed * 25173 + 13849) % 65536
    return (seed >> 8) % n


def matches(board):
    found = set()
    for y in range(SIZE):
        for x in range(SIZE - 2):
            if board[y][x] == board[y][x + 1] == board[y][x + 2]:
                found.update([(x, y), (x + 1, y), (x + 2, y)])
            if board[x][y] == board[x + 1][y] == board[x + 2][y]:
                found.update([(y, x), (y, x + 1), (y, x + 2)])
    return found


def settle(board):
    score = 0
    while cleared := matches(board):
        score += len(cleared)
        for x in range(SIZE):
            column = [board[y][x] for y in range(SIZE) if (x, y) not in cleared]
            column = [rand(5) for _ in range(SIZE - len(column))] + column
            for y in range(SIZE):
                board[y][x] = column[y]
    return score


def main():
    board = [[rand(5) for _ in range(SIZE)] for _ in range(SIZE)]
    score = settle(board)
    for _ in range(25):
        x, y = rand(SIZE - 1), rand(SIZE)
        board[y][x], board[y][x + 1] = board[y][x + 1], board[y][x]
        score += settle(board)
    print(score)


if __name__ == "__main__":
    main()
