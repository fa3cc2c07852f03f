"""Steer a flock, with a class for vectors."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Vector:
    x: int
    y: int

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def __sub__(self, other):
        return Vector(self.x - other.x, self.y - other.y)

    def __floordiv__(self, n):
        return Vector(self.x // n, self.y // n)

    def size(self):
        return abs(self.x) + abs(self.y)


class Bird:
    def __init__(self, n):
        self.place = Vector(n * 371 % 1900, n * 533 % 1100)
        self.speed = Vector(n % 5 - 2, n % 3 - 1)


def main():
    birds = [Bird(n) for n in range(8)]
    for _ in range(15):
        centre = Vector(0, 0)
        for bird in birds:
            centre = centre + bird.place
        centre = centre // 8
        for bird in birds:
            push = Vector(0, 0)
            for other in birds:
                if other is not bird and (bird.place - other.place).size() < 300:
                    push = push + (bird.place - other.place)
            bird.speed = bird.speed + (centre - bird.place) // 32 + push // 16
            bird.place = bird.place + bird.speed
    print(sum(bird.place.size() for bird in birds))


if __name__ == "__main__":
    main()
