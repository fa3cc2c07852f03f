"""A fire spreads through a forest, and the trees grow back."""

EMPTY, TREE, FIRE = 0, 1, 2
WIDTH, HEIGHT = 20, 12


def is_burning_near(land, x, y):
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        if 0 <= x + dx < WIDTH and 0 <= y + dy < HEIGHT and land[y + dy][x + dx] == FIRE:
            return True
    return False


def main():
    land = [[TREE if (x * 7 + y * y) % 5 else EMPTY for x in range(WIDTH)] for y in range(HEIGHT)]
    land[6][9] = FIRE
    burnt = 0
    for year in range(14):
        after = []
        for y, row in enumerate(land):
            new = []
            for x, cell in enumerate(row):
                if cell == FIRE:
                    burnt += 1
                    new.append(EMPTY)
                elif cell == TREE:
                    new.append(FIRE if is_burning_near(land, x, y) else TREE)
                else:
                    new.append(TREE if (x + y + year) % 8 == 0 else EMPTY)
            after.append(new)
        land = after
    print(burnt * 1000 + sum(row.count(TREE) for row in land))


if __name__ == "__main__":
    main()
