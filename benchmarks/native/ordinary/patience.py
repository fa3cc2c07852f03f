"""Deal cards onto piles, each onto the first pile with a higher card."""


def piles_for(cards):
    piles = []
    for card in cards:
        for pile in piles:
            if pile[-1] > card:
                pile.append(card)
                break
        else:
            piles.append([card])
    return piles


def main():
    cards = list(range(52))
    x = 9
    check = 0
    for _ in range(6):
        for place in range(51, 0, -1):
            x = (x * 37 + 5) % 1021
            other = x % (place + 1)
            cards[place], cards[other] = cards[other], cards[place]
        piles = piles_for(cards)
        check = check * 7 + len(piles) + max(len(pile) for pile in piles)
    print(check)


if __name__ == "__main__":
    main()
