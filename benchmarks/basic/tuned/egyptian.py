"""Write fractions as sums of unit fractions."""

from math import gcd


def unit_parts(top, bottom):
    parts = []
    while top:
        part = (bottom + top - 1) // top
        parts.append(f"1/{part}")
        top, bottom = top * part - bottom, bottom * part
        shared = gcd(top, bottom)
        top, bottom = top // shared, bottom // shared
    return parts


def main():
    for top, bottom in [(5, 6), (4, 13), (7, 15)]:
        print(f"{top}/{bottom} =", " + ".join(unit_parts(top, bottom)))
