"""Name each hand of five dice."""

ROLLS = [[3, 3, 5, 3, 5], [1, 2, 3, 4, 5], [6, 6, 6, 6, 2], [2, 4, 4, 1, 2], [1, 3, 4, 6, 2], [5, 5, 5, 1, 2]]


def name_of(dice: list[int]) -> str:
    counts = [0] * 7
    for die in dice:
        counts[die] += 1
    most = max(counts)
    if most >= 4:
        return "four"
    if most == 3:
        return "full house" if 2 in counts else "three"
    if most == 2:
        return "two pairs" if counts.count(2) == 2 else "pair"
    return "straight" if max(dice) - min(dice) == 4 else "nothing"


def main() -> None:
    for dice in ROLLS:
        print(sum(dice), name_of(dice))


if __name__ == "__main__":
    main()
