"""Foxes and rabbits rise and fall; count the peaks."""

from dataclasses import dataclass


@dataclass
class Valley:
    rabbits: float
    foxes: float

    def season(self):
        meetings = self.rabbits * self.foxes
        self.rabbits += 0.21 * self.rabbits - 0.012 * meetings
        self.foxes += 0.0015 * self.rabbits * self.foxes - 0.16 * self.foxes


def main():
    check = 0
    for valley in (Valley(80.0, 12.0), Valley(150.0, 25.0)):
        history = []
        for _ in range(70):
            valley.season()
            history.append(valley.rabbits)
        for at in range(1, len(history) - 1):
            if history[at - 1] < history[at] > history[at + 1]:
                check = check * 70 + at
    print(check)


if __name__ == "__main__":
    main()
