"""Charge cars for the time between their way in and their way out."""


def main():
    entered = {}
    takings = 0
    busiest = 0
    x = 2
    for minute in range(500):
        x = (x * 41 + 29) % 1571
        plate = 1000 + x % 60 * 37
        if plate in entered:
            stay = minute - entered.pop(plate)
            takings += 2 + stay // 15
        else:
            entered[plate] = minute
            busiest = max(busiest, len(entered))
    print(takings * 100 + busiest)


if __name__ == "__main__":
    main()
