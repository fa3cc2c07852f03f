"""Count the moves that the pieces on a chessboard have."""

BOARD = ["r..qk..r", "pp..bppp", "..n.pn..", "...p.b..", "..PP....", "..N.PN..", "PP..BPPP", "R.BQ.RK."]
STRAIGHT = [(0, 1), (1, 0), (0, -1), (-1, 0)]
SLANTING = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
WAYS = {"r": STRAIGHT, "b": SLANTING, "q": STRAIGHT + SLANTING}


def moves(board, x, y):
    piece = board[y][x]
    count = 0
    for dx, dy in WAYS.get(piece.lower(), []):
        u, v = x + dx, y + dy
        while 0 <= u < 8 and 0 <= v < 8:
            if board[v][u] != ".":
                count += board[v][u].isupper() != piece.isupper()
                break
            count += 1
            u, v = u + dx, v + dy
    return count


def main():
    board = [list(row) for row in BOARD]
    check = 0
    for x in range(8):
        for y in (1, 6):
            board[y][x] = "."
            check += sum(moves(board, u, v) for v in range(8) for u in range(8) if board[v][u] != ".")
    print(check)


if __name__ == "__main__":
    main()
