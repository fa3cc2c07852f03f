"""Play a game of sowing seeds, each side always emptying its fullest pit."""

STORES = (6, 13)


def sow(pits, start, player):
    seeds, pits[start] = pits[start], 0
    at = start
    while seeds:
        at = (at + 1) % 14
        if at != STORES[1 - player]:
            pits[at] += 1
            seeds -= 1
    return at == STORES[player]


def play(seeds):
    pits = ([seeds] * 6 + [0]) * 2
    player = 0
    while any(pits[0:6]) and any(pits[7:13]):
        first = 7 * player
        start = max(range(first, first + 6), key=lambda pit: pits[pit])
        if not sow(pits, start, player):
            player = 1 - player
    return sum(pits[:7]) - sum(pits[7:])


def main():
    print(1000 + sum(seeds * play(seeds) for seeds in range(2, 8)))


if __name__ == "__main__":
    main()
