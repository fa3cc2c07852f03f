"""Follow directions over a map, and pick up what lies on the way."""

MAP = ["..3.1", "5..2.", ".4..9", "2..7."]
MOVES = {"n": (0, -1), "s": (0, 1), "e": (1, 0), "w": (-1, 0)}


def main():
    x = y = gold = 0
    for move in "eeswswseeene":
        dx, dy = MOVES[move]
        x, y = x + dx, y + dy
        if MAP[y][x] != ".":
            gold += int(MAP[y][x])
            print("gold at", x, y, "makes", gold)
