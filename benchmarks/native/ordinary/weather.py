"""Follow a chain of weather, and count the days of each kind."""

CHANGES = {"sun": (70, 90), "cloud": (30, 70), "rain": (20, 55)}


def main():
    days = {"sun": 0, "cloud": 0, "rain": 0}
    today = "sun"
    x = 17
    for _ in range(365):
        x = (x * 59 + 3) % 1009
        sunny, dry = CHANGES[today]
        roll = x % 100
        today = "sun" if roll < sunny else "cloud" if roll < dry else "rain"
        days[today] += 1
    check = 0
    for count in days.values():
        check = check * 400 + count
    print(check)


if __name__ == "__main__":
    main()
