"""Count the moves of each side on a chess board."""

BOARD = ["r.bqk..r", "pp..bppp", "..n.pn..", "..pp....", "...P.B..", "..P.PN..", "PP.N.PPP", "R..QKB.R"]
STRAIGHT = [(1, 0), (-1, 0), (0, 1), (0, -1)]
SLANTED = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
JUMPS = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]
WAYS = {"r": STRAIGHT, "b": SLANTED, "q": STRAIGHT + SLANTED, "k": STRAIGHT + SLANTED, "n": JUMPS}


def moves(board, white):
    found = []
    for y, row in enumerate(board):
        for x, piece in enumerate(row):
            if piece == "." or piece.isupper() != white or piece.lower() not in WAYS:
                continue
            for dx, dy in WAYS[piece.lower()]:
                nx, ny = x + dx, y + dy
                while 0 <= nx < 8 and 0 <= ny < 8:
                    there = board[ny][nx]
                    if there == "." or there.isupper() != white:
                        found.append((x, y, nx, ny))
                    if there != "." or piece in "kKnN":
                        break
                    nx, ny = nx + dx, ny + dy
    return found


def main():
    board = [list(row) for row in BOARD]
    total = 0
    for x, y, nx, ny in moves(board, True):
        taken = board[ny][nx]
        board[ny][nx], board[y][x] = board[y][x], "."
        total += len(moves(board, False))
        board[y][x], board[ny][nx] = board[ny][nx], taken
    print(total)


if __name__ == "__main__":
    main()
