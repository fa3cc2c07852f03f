"""Score cribbage hands for fifteens, pairs and runs."""


def fifteens(values, wanted=15, start=0):
    if wanted == 0:
        return 1
    ways = 0
    for at in range(start, len(values)):
        if values[at] <= wanted:
            ways += fifteens(values, wanted - values[at], at + 1)
    return ways


def score(hand):
    counts = [0] * 15
    for rank in hand:
        counts[rank] += 1
    points = 2 * fifteens([min(rank, 10) for rank in hand])
    points += sum(count * (count - 1) for count in counts)
    length, ways = 0, 1
    for count in counts[1:]:
        if count:
            length += 1
            ways *= count
        else:
            if length >= 3:
                points += length * ways
            length, ways = 0, 1
    return points


def main():
    x = 23
    total = best = 0
    for _ in range(50):
        hand = []
        for _ in range(5):
            x = (x * 43 + 17) % 1499
            hand.append(x % 13 + 1)
        points = score(hand)
        total += points
        best = max(best, points)
    print(total * 100 + best)


if __name__ == "__main__":
    main()
