"""Price parcels by their zone and weight."""

RATES = {"home": 3, "europe": 7, "world": 12}
PARCELS = [("home", 450), ("world", 1200), ("europe", 80), ("home", 2600), ("europe", 990)]


def main():
    takings = dict.fromkeys(RATES, 0)
    for zone, grams in PARCELS:
        steps = (grams + 499) // 500
        takings[zone] += RATES[zone] * steps
    for zone, total in takings.items():
        print(zone.ljust(8) + str(total))
