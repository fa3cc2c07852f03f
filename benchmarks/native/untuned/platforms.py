"""Count the platforms that a station needs, from its trains' arrivals and departures."""


def platforms(trains):
    events = []
    for arrival, stay in trains:
        events.append((arrival, 1))
        events.append((arrival + stay, -1))
    events.sort()
    most = now = 0
    for _, change in events:
        now += change
        most = max(most, now)
    return most


def main():
    x = 61
    check = 0
    for day in range(3):
        trains = []
        for _ in range(25 + 10 * day):
            x = (x * 19 + 23) % 1433
            trains.append((x, 10 + x % 90))
        check = check * 20 + platforms(trains)
    print(check)


if __name__ == "__main__":
    main()
