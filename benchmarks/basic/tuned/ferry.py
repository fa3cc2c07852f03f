"""Load cars onto a ferry's two lanes until one does not fit."""

CARS = [42, 38, 55, 47, 61, 40, 44, 58, 36, 49, 52, 45]
LANE = 150


def main():
    crossings, left, right = 1, 0, 0
    for car in CARS:
        if min(left, right) + car > LANE:
            print("crossing", crossings, "carries", left + right)
            crossings, left, right = crossings + 1, 0, 0
        if left <= right:
            left += car
        else:
            right += car
    print("the last carries", left + right)
