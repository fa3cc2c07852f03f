"""Find the area of the convex hull of some points."""


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def chain(points):
    kept = []
    for point in points:
        while len(kept) >= 2 and turn(kept[-2], kept[-1], point) <= 0:
            kept.pop()
        kept.append(point)
    return kept[:-1]


def main():
    x = 5
    check = 0
    for _ in range(5):
        points = []
        for _ in range(50):
            x = (x * 37 + 11) % 1753
            points.append((x % 97, x % 61))
        points.sort()
        hull = chain(points) + chain(points[::-1])
        check += sum(turn(hull[0], hull[i], hull[i + 1]) for i in range(1, len(hull) - 1))
    print(check)


if __name__ == "__main__":
    main()
