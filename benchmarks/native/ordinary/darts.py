"""Count the ways to finish a game of darts in up to three throws, ending on a double."""


def main():
    doubles = [2 * n for n in range(1, 21)] + [50]
    throws = [0, 25, *doubles] + [n * times for n in range(1, 21) for times in (1, 3)]
    ways = [0] * 121
    for at, first in enumerate(throws):
        for second in throws[at:]:
            ways[first + second] += 1
    total = 0
    for score in range(2, 171, 3):
        total += sum(ways[score - last] for last in doubles if 0 <= score - last <= 120) * (score % 7)
    print(total)


if __name__ == "__main__":
    main()
