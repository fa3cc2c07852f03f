"""Pupils open and shut a row of lockers."""

COUNT = 50


def main():
    is_open = [False] * (COUNT + 1)
    for pupil in range(1, COUNT + 1):
        for locker in range(pupil, COUNT + 1, pupil):
            is_open[locker] = not is_open[locker]
    left_open = [locker for locker in range(1, COUNT + 1) if is_open[locker]]
    print(len(left_open), "stay open:")
    print(*left_open)
