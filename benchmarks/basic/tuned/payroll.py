"""A week's wages, with overtime, the best paid first."""

from dataclasses import dataclass


@dataclass
class Worker:
    name: str
    rate: int
    hours: list[int]

    def wage(self):
        worked = sum(self.hours)
        return self.rate * (worked + max(0, worked - 38))


def main():
    staff = [
        Worker("cook", 15, [8, 8, 9, 8, 10]),
        Worker("porter", 11, [6, 6, 6, 6, 6]),
        Worker("clerk", 14, [8, 7, 8, 7, 8]),
        Worker("driver", 13, [10, 11, 9, 10, 12]),
        Worker("guard", 12, [12, 0, 12, 0, 12]),
    ]
    for worker in sorted(staff, key=Worker.wage, reverse=True):
        print(worker.name.ljust(8), worker.wage())
    print("in all", sum(worker.wage() for worker in staff))
