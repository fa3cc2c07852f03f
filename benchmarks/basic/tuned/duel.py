"""Two knights trade blows until one falls."""


class Knight:
    def __init__(self, name, health, blow, armour):
        self.name = name
        self.health = health
        self.blow = blow
        self.armour = armour

    def strike(self, other, turn):
        harm = max(1, self.blow + turn % 4 - other.armour)
        other.health = max(0, other.health - harm)
        if turn % 3 == 0:
            print(f"{self.name} hits for {harm}, {other.health} left")


def main():
    attacker, defender = Knight("Red", 60, 9, 3), Knight("Black", 70, 8, 4)
    turn = 0
    while attacker.health > 0:
        turn += 1
        attacker.strike(defender, turn)
        attacker, defender = defender, attacker
    print(defender.name, "wins in", turn, "turns")
