"""A player who stands on 16 meets a dealer who stands on 17."""


class Shoe:
    def __init__(self):
        self.cards = [min(rank, 10) for rank in range(1, 14) for _ in range(4)]
        self.dealt = 52
        self.seed = 7

    def draw(self):
        if self.dealt == 52:
            for i in range(51, 0, -1):
                self.seed = (self.seed * 47 + 19) % 1367
                j = self.seed % (i + 1)
                self.cards[i], self.cards[j] = self.cards[j], self.cards[i]
            self.dealt = 0
        self.dealt += 1
        return self.cards[self.dealt - 1]


def worth(hand):
    total = sum(hand)
    return total + 10 if 1 in hand and total <= 11 else total


def play(shoe, stand):
    hand = [shoe.draw(), shoe.draw()]
    while worth(hand) < stand:
        hand.append(shoe.draw())
    return worth(hand)


def main():
    shoe = Shoe()
    chips = 1000
    for _ in range(100):
        mine = play(shoe, 16)
        if mine > 21:
            chips -= 5
            continue
        theirs = play(shoe, 17)
        if theirs > 21 or mine > theirs:
            chips += 5
        elif mine < theirs:
            chips -= 5
    print(chips)


if __name__ == "__main__":
    main()
