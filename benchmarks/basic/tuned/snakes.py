"""Two counters race over a board of snakes and ladders."""

JUMPS = {3: 22, 8: 26, 17: 4, 20: 29, 27: 1, 35: 11, 39: 18}


def main():
    squares = [0, 0]
    seed = 5
    turn = 0
    while max(squares) < 40:
        player = turn % 2
        seed = (seed * 21 + 7) % 101
        square = squares[player] + seed % 6 + 1
        if square in JUMPS:
            print("player", player + 1, "climbs" if JUMPS[square] > square else "slides", "to", JUMPS[square])
            square = JUMPS[square]
        squares[player] = square
        turn += 1
    print("over after", turn, "turns")
