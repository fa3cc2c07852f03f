"""Pick the four fastest runners, and put the fastest last."""

TIMES = [612, 587, 640, 575, 598, 633, 581, 605, 622]


def main():
    team = sorted(TIMES)[:4]
    total = 0
    for leg, time in enumerate(reversed(team), 1):
        total += time
        print(f"leg {leg}: {time // 10}.{time % 10} s")
    print("total", total // 10, "s")
