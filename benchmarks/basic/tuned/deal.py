"""Shuffle a pack, deal two hands and count their points."""

RANKS = "23456789TJQKA"
SUITS = "CDHS"


def points(hand: list[int]) -> int:
    return sum(max(0, card % 13 - 8) for card in hand)


def main() -> None:
    pack = list(range(52))
    seed = 11
    for i in range(51, 0, -1):
        seed = (seed * 109 + 89) % 1021
        j = seed % (i + 1)
        pack[i], pack[j] = pack[j], pack[i]
    for player in range(2):
        hand = sorted(pack[player * 8 : player * 8 + 8], reverse=True)
        print(" ".join(RANKS[card % 13] + SUITS[card // 13] for card in hand), points(hand))


if __name__ == "__main__":
    main()
