"""Two players lay dominoes at either end of a line, the heaviest that fits first."""


class Player:
    def __init__(self, tiles):
        self.tiles = sorted(tiles, key=lambda tile: -tile[0] - tile[1])

    def lay(self, ends):
        for at, (a, b) in enumerate(self.tiles):
            for side in (0, 1):
                if ends[side] in (a, b):
                    ends[side] = a + b - ends[side]
                    del self.tiles[at]
                    return True
        return False

    def pips(self):
        return sum(a + b for a, b in self.tiles)


def main():
    tiles = [(a, b) for a in range(7) for b in range(a + 1)]
    x = 19
    lead = 5000
    for _ in range(14):
        for i in range(28):
            x = (x * 49 + 3) % 1327
            tiles[i], tiles[x % 28] = tiles[x % 28], tiles[i]
        first, second = Player(tiles[1:11]), Player(tiles[11:21])
        ends = list(tiles[0])
        while first.lay(ends) | second.lay(ends):
            lead += 1
        lead += 3 * (second.pips() - first.pips())
    print(lead)


if __name__ == "__main__":
    main()
