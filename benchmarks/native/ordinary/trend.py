"""Fit a line to each window of readings, and note where the slope turns."""

READINGS = [
    3.1,
    3.6,
    4.4,
    4.9,
    5.1,
    4.8,
    4.1,
    3.9,
    3.2,
    3.4,
    4.2,
    5.5,
    6.1,
    6.0,
    5.2,
    4.7,
    4.9,
    5.8,
    6.6,
    7.3,
    7.1,
    6.2,
]
OFFSETS = [-2.0, -1.0, 0.0, 1.0, 2.0]


def slope(window):
    mean = sum(window) / len(window)
    return sum(offset * (value - mean) for offset, value in zip(OFFSETS, window, strict=True)) / 10


def main():
    check = 0
    for at in range(len(READINGS) - 4):
        check = check * 2 + (slope(READINGS[at : at + 5]) > 0.05)
    print(check)


if __name__ == "__main__":
    main()
