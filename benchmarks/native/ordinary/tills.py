"""Shoppers join the shortest queue, and each till scans one item a tick."""

from collections import deque


def main():
    queues = [deque() for _ in range(4)]
    scanned = [0] * 4
    x = 55
    waiting = served = 0
    for _ in range(300):
        x = (x * 23 + 19) % 1301
        if x % 3 == 0:
            min(queues, key=len).append(2 + x % 20)
        for till, queue in enumerate(queues):
            if queue:
                scanned[till] += 1
                if scanned[till] == queue[0]:
                    queue.popleft()
                    scanned[till] = 0
                    served += 1
                waiting += len(queue)
    print(waiting * 1000 + served)


if __name__ == "__main__":
    main()
