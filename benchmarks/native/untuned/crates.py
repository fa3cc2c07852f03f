"""Push crates about a warehouse, and add up where they end."""

PLAN = ["##########", "#  o  #  #", "# o@ o   #", "#  ## o  #", "# o    o #", "#    #   #", "##########"]
WAYS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}
MOVES = "rrrdrdllldlluuurrrrdrruuldlldddlluurrrdrdrullldl"


def play(moves):
    grid = [list(row) for row in PLAN]
    row, column = 2, 3
    grid[row][column] = " "
    for move in moves:
        down, right = WAYS[move]
        y, x = row + down, column + right
        if grid[y][x] == "o" and grid[y + down][x + right] == " ":
            grid[y][x], grid[y + down][x + right] = " ", "o"
        if grid[y][x] == " ":
            row, column = y, x
    return sum(10 * y + x for y, line in enumerate(grid) for x, cell in enumerate(line) if cell == "o")


def main():
    print(sum(play(MOVES[start:] + MOVES[:start]) * start for start in range(1, 13)))


if __name__ == "__main__":
    main()
