"""In how many ways some of the weights balance a load."""

WEIGHTS = [1, 3, 4, 6, 7, 9]


def ways(load, first):
    if load == 0:
        return 1
    if load < 0 or first == len(WEIGHTS):
        return 0
    return ways(load - WEIGHTS[first], first + 1) + ways(load, first + 1)


def main():
    for load in (5, 10, 13):
        print(f"{load} kg: {ways(load, 0)} ways")
