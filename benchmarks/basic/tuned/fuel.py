"""A car's use of fuel, from the distance and litres at each stop."""

STOPS = [(412, 31.5), (388, 27.9), (530, 41.2), (295, 24.6), (471, 33.0), (350, 29.8)]


def main():
    rates = [100 * litres / distance for distance, litres in STOPS]
    mean = sum(rates) / len(rates)
    spread = (sum((rate - mean) ** 2 for rate in rates) / len(rates)) ** 0.5
    print(f"mean {mean:.2f}, spread {spread:.2f}")
    for trip, rate in enumerate(rates, 1):
        if abs(rate - mean) > spread:
            print(f"trip {trip} stands out: {rate:.1f}")
