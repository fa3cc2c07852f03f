"""Draw a frame of a game as lines of text."""

WIDTH, HEIGHT = 20, 6


def frame(tick, ship, rocks):
    lines = [f"Score {tick * 15:5}  Lives {'*' * (3 - tick // 8)}"]
    for y in range(HEIGHT):
        line = ""
        for x in range(WIDTH):
            if (x, y) == ship:
                line += ">"
            elif (x, y) in rocks:
                line += "o"
            else:
                line += "."
        lines.append(line)
    return "\n".join(lines)


def main():
    rocks = [(n * 7 % WIDTH, n % HEIGHT) for n in range(5)]
    check = 0
    for tick in range(12):
        rocks = [((x - 1) % WIDTH, y) for x, y in rocks]
        text = frame(tick, (2, tick % HEIGHT), rocks)
        check += len(text) + text.count("o") * tick + text.find(">")
    print(check)


if __name__ == "__main__":
    main()
