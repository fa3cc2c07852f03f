"""Drop counters into columns, and look for three in a row."""

WIDTH, HEIGHT = 5, 4


def has_line(board: list[list[int]], player: int) -> bool:
    for y in range(HEIGHT):
        for x in range(WIDTH):
            if board[y][x] != player:
                continue
            if x + 2 < WIDTH and board[y][x + 1] == player and board[y][x + 2] == player:
                return True
            if y + 2 < HEIGHT and board[y + 1][x] == player and board[y + 2][x] == player:
                return True
    return False


def main() -> None:
    board = [[0] * WIDTH for _ in range(HEIGHT)]
    heights = [0] * WIDTH
    player = 1
    for column in [2, 2, 1, 3, 3, 0, 1, 1, 4, 2, 0, 3]:
        board[heights[column]][column] = player
        heights[column] += 1
        if has_line(board, player):
            print("Player", player, "wins")
            break
        player = 3 - player
    for row in reversed(board):
        print("".join(".XO"[cell] for cell in row))


if __name__ == "__main__":
    main()
