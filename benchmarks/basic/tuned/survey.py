"""Measure the sides and the area of a field from its corners."""

import math

CORNERS = [(0.0, 0.0), (40.5, 3.0), (52.0, 30.5), (20.0, 48.0), (-6.5, 25.0)]


def main():
    fence = area = 0.0
    x0, y0 = CORNERS[-1]
    for x, y in CORNERS:
        fence += math.hypot(x - x0, y - y0)
        area += (x0 * y - x * y0) / 2
        x0, y0 = x, y
    print("fence", round(fence), "m")
    print("area", round(area), "square m")
