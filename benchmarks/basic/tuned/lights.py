"""Press the lights of a puzzle, each of which flips its neighbours too."""


def press(board, x, y):
    for u, v in ((x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
        if 0 <= u < 4 and 0 <= v < 4:
            board[v][u] = 1 - board[v][u]


def main():
    board = [[1, 0, 0, 1], [0, 1, 1, 0], [1, 1, 0, 0], [0, 1, 0, 1]]
    presses = 0
    for y in range(1, 4):
        for x in range(4):
            if board[y - 1][x]:
                press(board, x, y)
                presses += 1
        print("row", y, "cleared after", presses)
    print(sum(board[3]), "still lit")
