"""A knight fights each monster in turn, and drinks a potion when weak."""


class Fighter:
    def __init__(self, name, health, strength):
        self.name = name
        self.health = health
        self.strength = strength

    def strike(self, other):
        other.health -= self.strength


def main():
    knight = Fighter("knight", 40, 7)
    potions = 2
    for monster in [Fighter("rat", 9, 2), Fighter("orc", 25, 6), Fighter("troll", 38, 8)]:
        while monster.health > 0:
            knight.strike(monster)
            if monster.health > 0:
                monster.strike(knight)
            if knight.health < 12 and potions:
                potions -= 1
                knight.health += 20
        print("the", monster.name, "falls; health", knight.health)
