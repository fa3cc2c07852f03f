"""Count the sets of cards that add up to fifteen, and the pairs."""

from itertools import combinations


def score(hand):
    points = sum(2 for a, b in combinations(hand, 2) if a == b)
    for size in range(2, 6):
        for cards in combinations(hand, size):
            if sum(min(card, 10) for card in cards) == 15:
                points += 2
    return points


def main():
    x, total = 4, 0
    for _ in range(20):
        hand = []
        for _ in range(5):
            x = (x * 61 + 17) % 997
            hand.append(x % 13 + 1)
        total += score(hand)
    print(total)


if __name__ == "__main__":
    main()
