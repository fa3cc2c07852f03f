"""The median of the readings so far, as each comes in."""

READINGS = [42, 17, 88, 23, 61, 5, 74, 39, 96, 50, 12]


def main():
    seen = []
    for reading in READINGS:
        seen.append(reading)
        seen.sort()
        if len(seen) % 2 == 1:
            print(f"After {len(seen)}: {seen[len(seen) // 2]}, from {seen[0]} to {seen[-1]}")
