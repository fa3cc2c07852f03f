"""Score throws of five dice in the best box."""


def best_score(dice):
    counts = sorted([dice.count(face) for face in range(1, 7)], reverse=True)
    if counts[0] == 5:
        return 50
    run = longest = 0
    for face in range(1, 7):
        run = run + 1 if face in dice else 0
        longest = max(longest, run)
    if longest >= 4:
        return 10 * longest - 10
    if counts[:2] == [3, 2]:
        return max(25, sum(dice))
    return sum(dice) if counts[0] >= 3 else max(dice) * dice.count(max(dice))


def main():
    x = 6
    total = 0
    for _ in range(120):
        dice = []
        for _ in range(5):
            x = (x * 33 + 41) % 1949
            dice.append(1 + x % 6)
        total += best_score(dice)
    print(total)


if __name__ == "__main__":
    main()
