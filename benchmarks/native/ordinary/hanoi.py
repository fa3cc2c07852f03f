"""Move the towers of Hanoi, and weigh what lands on each peg."""


def move(count, source, target, spare):
    if count == 0:
        return 0
    work = move(count - 1, source, spare, target)
    disc = source.pop()
    if target and target[-1] < disc:
        raise ValueError("a larger disc on a smaller")
    target.append(disc)
    return work + disc * len(target) + move(count - 1, spare, target, source)


def main():
    pegs = [list(range(10, 0, -1)), [], []]
    print(move(10, pegs[0], pegs[2], pegs[1]))


if __name__ == "__main__":
    main()
