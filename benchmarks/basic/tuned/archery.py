"""Score arrows by how far they land from the middle."""

SHOTS = [(3, 4), (-12, 5), (0, 1), (20, -21), (-8, -6), (15, 0), (30, 28), (-2, 9)]


def points(x, y):
    ring = 0
    while (ring * 5) ** 2 < x * x + y * y:
        ring += 1
    return max(0, 8 - ring)


def main():
    total = 0
    for number, (x, y) in enumerate(SHOTS, 1):
        total += points(x, y)
        if number % 4 == 0:
            print("after", number, "arrows:", total)
