"""Send a beam in from each edge of a room of mirrors."""

ROOM = ["..a....b..", "b...a.....", "..b....a.a", ".a...b....", "....a...b.", "b.a....b..", "...b.a....", ".b......a."]


def path_length(x, y, dx, dy):
    steps = 0
    while 0 <= y < len(ROOM) and 0 <= x < len(ROOM[0]):
        mirror = ROOM[y][x]
        if mirror == "a":
            dx, dy = -dy, -dx
        elif mirror == "b":
            dx, dy = dy, dx
        x += dx
        y += dy
        steps += 1
    return steps


def main():
    height, width = len(ROOM), len(ROOM[0])
    lengths = [path_length(0, y, 1, 0) + path_length(width - 1, y, -1, 0) for y in range(height)]
    lengths += [path_length(x, 0, 0, 1) + path_length(x, height - 1, 0, -1) for x in range(width)]
    print(sum(lengths) * 100 + max(lengths))


if __name__ == "__main__":
    main()
