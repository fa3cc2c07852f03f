"""Turrets fire at creeps that walk along a road."""

from dataclasses import dataclass


@dataclass
class Creep:
    distance: int
    health: int
    speed: int


@dataclass
class Shot:
    target: Creep
    flight: int


def main():
    turrets = [(40, 0), (90, 0), (150, 0)]
    creeps, shots = [], []
    gold = lives = 0
    for tick in range(240):
        if tick % 9 == 0:
            creeps.append(Creep(0, 8 + tick // 12, 1 + tick % 2))
        for creep in creeps[:]:
            creep.distance += creep.speed
            if creep.health <= 0:
                gold += 5
                creeps.remove(creep)
            elif creep.distance > 180:
                lives += 1
                creeps.remove(creep)
        for i, (place, wait) in enumerate(turrets):
            near = [creep for creep in creeps if abs(creep.distance - place) <= 25]
            if wait == 0 and near:
                shots.append(Shot(max(near, key=lambda creep: creep.distance), 3))
                wait = 5
            turrets[i] = (place, max(0, wait - 1))
        for shot in shots:
            shot.flight -= 1
            if shot.flight == 0:
                shot.target.health -= 4
        shots = [shot for shot in shots if shot.flight > 0]
    print(gold * 100 + lives)


if __name__ == "__main__":
    main()
