"""Water drains from a tank, more slowly as the level falls."""

import math


def main():
    level = 2.0
    minutes = 0
    mark = 150
    while level > 0.05:
        level -= 0.012 * math.sqrt(2 * 9.81 * level)
        minutes += 1
        if level * 100 < mark:
            print(f"under {mark} cm after {minutes} min")
            mark -= 50
    print("nearly dry after", minutes, "min")
