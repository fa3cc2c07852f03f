"""Cups of tea cool towards the room's temperature, and milk goes in at different times."""

ROOM = 19.5


def after(temperature, seconds, rate):
    for _ in range(seconds // 10):
        temperature -= (temperature - ROOM) * rate
    return temperature


def main():
    results = []
    for wait in range(0, 301, 60):
        black = after(95.0, wait, 0.012)
        mixed = (black * 200 + 5.0 * 30) / 230
        results.append(after(mixed, 300 - wait, 0.011))
    mean = sum(results) / len(results)
    print(sum(result > mean for result in results) * 10 + (max(results) - min(results) > 0.5))


if __name__ == "__main__":
    main()
