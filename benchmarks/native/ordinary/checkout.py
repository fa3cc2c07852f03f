"""Shoppers join the shortest of three queues."""

from collections import deque


class Till:
    def __init__(self, speed):
        self.speed = speed
        self.queue = deque()
        self.served = 0

    def work(self):
        if self.queue:
            self.queue[0] -= self.speed
            if self.queue[0] <= 0:
                self.queue.popleft()
                self.served += 1


def main():
    tills = [Till(2), Till(3), Till(1)]
    x = 5
    longest = 0
    for _ in range(300):
        x = (x * 61 + 7) % 509
        if x % 3:
            till = min(tills, key=lambda till: len(till.queue))
            till.queue.append(x % 17 + 1)
            longest = max(longest, len(till.queue))
        for till in tills:
            till.work()
    print(longest * 10000 + sum(till.served * till.speed for till in tills))


if __name__ == "__main__":
    main()
