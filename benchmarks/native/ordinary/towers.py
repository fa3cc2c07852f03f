"""Towers shoot at the creeps that walk past them."""

from enum import Enum


class Kind(Enum):
    ARROW = 1
    CANNON = 2
    FROST = 3


class Creep:
    def __init__(self, health):
        self.health = health
        self.distance = 0
        self.slowed = 0

    def walk(self):
        self.distance += 1 if self.slowed else 3
        self.slowed = max(0, self.slowed - 1)


class Tower:
    def __init__(self, kind, place):
        self.kind = kind
        self.place = place

    def fire(self, creeps):
        near = [creep for creep in creeps if abs(creep.distance - self.place) <= 12]
        if not near:
            return
        if self.kind is Kind.ARROW:
            min(near, key=lambda creep: creep.health).health -= 7
        elif self.kind is Kind.CANNON:
            for creep in near:
                creep.health -= 2
        else:
            near[0].slowed = 4


def main():
    towers = [Tower(Kind.FROST, 20), Tower(Kind.ARROW, 30), Tower(Kind.CANNON, 55), Tower(Kind.ARROW, 80)]
    creeps = []
    score = 0
    for tick in range(150):
        if tick % 3 == 0:
            creeps.append(Creep(30 + tick // 2))
        for creep in creeps:
            creep.walk()
        for tower in towers:
            tower.fire(creeps)
        score += sum(creep.distance for creep in creeps if creep.health <= 0)
        creeps = [creep for creep in creeps if creep.health > 0 and creep.distance < 100]
    print(score)


if __name__ == "__main__":
    main()
