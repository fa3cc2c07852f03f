"""Patients wait for two doctors, and the worst cases go first."""

import heapq


def main():
    waiting = []
    free_at = [0, 0]
    x = 13
    waited = 0
    for minute in range(400):
        x = (x * 45 + 7) % 1423
        if x % 3 == 0:
            heapq.heappush(waiting, (x % 5, minute, 3 + x % 8))
        for doctor in range(2):
            if waiting and free_at[doctor] <= minute:
                urgency, arrival, length = heapq.heappop(waiting)
                free_at[doctor] = minute + length
                waited += (minute - arrival) * (5 - urgency)
    print(waited * 100 + len(waiting))


if __name__ == "__main__":
    main()
