"""A snail climbs a well by day, and slips by night."""


def days_to_climb(depth, climb, slip):
    height, days = 0, 0
    while True:
        days += 1
        height += climb
        if height >= depth:
            return days
        height -= slip
        climb = max(slip + 1, climb - 1)


def main():
    for depth in range(20, 60, 10):
        print(depth, "feet:", days_to_climb(depth, 9, 3), "days")
