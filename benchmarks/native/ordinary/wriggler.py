"""A snake of points chases its food."""

from collections import deque
from typing import NamedTuple


class Point(NamedTuple):
    x: int
    y: int

    def step(self, way):
        return Point((self.x + way.x) % 20, (self.y + way.y) % 12)

    def distance(self, other):
        return abs(self.x - other.x) + abs(self.y - other.y)


WAYS = [Point(1, 0), Point(0, 1), Point(-1, 0), Point(0, -1)]


def main():
    body = deque([Point(3, 3)])
    food = Point(9, 7)
    for _ in range(120):
        choices = [body[0].step(way) for way in WAYS]
        free = [point for point in choices if point not in body]
        if not free:
            break
        body.appendleft(min(free, key=food.distance))
        if body[0] == food:
            food = Point((food.x * 7 + 3) % 20, (food.y * 5 + 2) % 12)
        else:
            body.pop()
    print(len(body) * 1000 + body[0].x * 20 + body[0].y)


if __name__ == "__main__":
    main()
