"""A worm follows its food across a small field."""

FOOD = [(5, 2), (5, 6), (1, 6), (1, 1)]


def sign(n: int) -> int:
    return (n > 0) - (n < 0)


def main() -> None:
    body = [(2, 2), (1, 2)]
    steps = 0
    for fx, fy in FOOD:
        while body[0] != (fx, fy):
            x, y = body[0]
            head = (x + sign(fx - x), y) if x != fx else (x, y + sign(fy - y))
            if head in body:
                print("Bitten")
                return
            body.insert(0, head)
            if head != (fx, fy):
                body.pop()
            steps += 1
        print(f"Length {len(body)} after {steps}")


if __name__ == "__main__":
    main()
