"""See how many guests arrive before two share a birthday."""


def main():
    x = 404
    tally = {}
    for _ in range(30):
        seen = set()
        while True:
            x = (x * 13 + 101) % 2477
            if x % 365 in seen:
                break
            seen.add(x % 365)
        dozen = len(seen) // 12
        tally[dozen] = tally.get(dozen, 0) + 1
    print(sum((dozen + 1) ** 2 * parties for dozen, parties in tally.items()))


if __name__ == "__main__":
    main()
