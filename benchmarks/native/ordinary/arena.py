"""Monsters of several kinds fight until one side is left."""

seed = 9


def rand(n):
    global seed
    seed = (seed * 25173 + 13849) % 65536
    return (seed >> 8) % n


class Monster:
    power = 4

    def __init__(self, side, health):
        self.side = side
        self.health = health

    @property
    def alive(self):
        return self.health > 0

    def hurt(self, harm):
        self.health -= harm

    def act(self, friends, foes):
        foes[rand(len(foes))].hurt(self.power + rand(3))


class Golem(Monster):
    power = 6

    def hurt(self, harm):
        super().hurt(max(1, harm - 3))


class Healer(Monster):
    def act(self, friends, foes):
        min(friends, key=lambda friend: friend.health).health += 3


def battle():
    monsters = [kind(side, 20 + rand(20)) for side in (0, 1) for kind in (Monster, Golem, Monster, Healer, Monster)]
    for turn in range(60):
        for monster in monsters:
            if not monster.alive:
                continue
            friends = [other for other in monsters if other.alive and other.side == monster.side]
            foes = [other for other in monsters if other.alive and other.side != monster.side]
            if not foes:
                return turn * 2 + monster.side
            monster.act(friends, foes)
    return 0


def main():
    print(sum(battle() for _ in range(3)))


if __name__ == "__main__":
    main()
