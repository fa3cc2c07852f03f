"""Find the launch speeds at which a shot, slowed by the air, clears a wall."""

STEP = 0.125
DRAG = 0.015


def height_at(distance, speed):
    x = y = 0.0
    across, up = speed * 0.8, speed * 0.6
    while x < distance and y >= 0:
        across -= across * DRAG
        up -= up * DRAG + 9.81 * STEP
        x += across * STEP
        y += up * STEP
    return y


def main():
    low, high = 10.0, 60.0
    path = 1
    for _ in range(10):
        middle = (low + high) / 2
        if height_at(70.0, middle) > 6.0:
            high = middle
            path *= 2
        else:
            low = middle
            path = path * 2 + 1
    print(path)


if __name__ == "__main__":
    main()
