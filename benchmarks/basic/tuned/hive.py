"""A hive's bees and honey through a year."""

from dataclasses import dataclass

FLOWERS = [0, 0, 2, 6, 9, 10, 8, 6, 3, 1, 0, 0]


@dataclass
class Hive:
    bees: int
    honey: int

    def month(self, flowers):
        self.honey = max(0, self.honey + self.bees * (flowers - 2) // 10)
        self.bees += self.bees * flowers // 25 - self.bees // 8


def main():
    hive = Hive(80, 60)
    for month, flowers in enumerate(FLOWERS, 1):
        hive.month(flowers)
        if month % 3 == 0:
            print(f"month {month}: {hive.bees} bees, {hive.honey} jars")
