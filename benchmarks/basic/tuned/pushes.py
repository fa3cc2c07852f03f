"""Push crates about a small store."""

LEVEL = ["#######", "#  .  #", "# $$@ #", "#  .  #", "#######"]
STEPS = {"u": (0, -1), "d": (0, 1), "l": (-1, 0), "r": (1, 0)}


def main() -> None:
    grid = [list(row) for row in LEVEL]
    x, y = 4, 2
    grid[y][x] = " "
    pushes = 0
    for key in "luldrrdlullddru":
        dx, dy = STEPS[key]
        ahead = grid[y + dy][x + dx]
        if ahead == "#":
            continue
        if ahead == "$":
            if grid[y + 2 * dy][x + 2 * dx] in "#$":
                continue
            grid[y + 2 * dy][x + 2 * dx] = "$"
            grid[y + dy][x + dx] = " "
            pushes += 1
        x, y = x + dx, y + dy
    grid[y][x] = "@"
    for row in grid:
        print("".join(row))
    print(pushes, "pushes")


if __name__ == "__main__":
    main()
