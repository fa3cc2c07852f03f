"""A ball bounces until it hardly leaves the floor."""

import math

GRAVITY = 9.81


def main():
    for name, keeps in [("Rubber", 0.8), ("Tennis", 0.55), ("Golf", 0.7)]:
        height = 2.0
        seconds = math.sqrt(2 * height / GRAVITY)
        bounces = 0
        while height * keeps > 0.01:
            height *= keeps
            seconds += 2 * math.sqrt(2 * height / GRAVITY)
            bounces += 1
        print(f"{name}: {bounces} bounces in {seconds:.2f} s")
