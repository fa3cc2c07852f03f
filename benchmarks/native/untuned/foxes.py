"""Foxes and hares rise and fall, and the hares' peaks are counted."""

from dataclasses import dataclass


@dataclass
class Meadow:
    hares: float
    foxes: float

    def step(self, dt):
        meetings = self.hares * self.foxes
        self.hares += (1.1 * self.hares - 0.04 * meetings) * dt
        self.foxes += (0.01 * meetings - 0.9 * self.foxes) * dt


def main():
    meadow = Meadow(120.0, 18.0)
    peaks, was_rising = 0, True
    for month in range(80):
        before = meadow.hares
        meadow.step(0.2)
        if was_rising and meadow.hares < before:
            peaks += month
        was_rising = meadow.hares >= before
    print(peaks)


if __name__ == "__main__":
    main()
