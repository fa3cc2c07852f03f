"""A party fights a troll, each in turn."""

from dataclasses import dataclass


@dataclass
class Fighter:
    name: str
    health: int
    attack: int
    armour: int

    def strike(self, other: "Fighter", roll: int) -> int:
        harm = max(1, self.attack + roll - other.armour)
        other.health = max(0, other.health - harm)
        return harm


def main() -> None:
    party = [Fighter("Knight", 30, 6, 4), Fighter("Archer", 18, 8, 1), Fighter("Monk", 22, 4, 2)]
    troll = Fighter("Troll", 90, 9, 3)
    seed, turn = 7, 0
    while troll.health > 0 and any(hero.health > 0 for hero in party):
        turn += 1
        for hero in party:
            if hero.health > 0:
                seed = (seed * 75 + 74) % 257
                hero.strike(troll, seed % 6)
        target = max(party, key=lambda hero: hero.health)
        harm = troll.strike(target, seed % 4)
        print(f"{turn}: {target.name} takes {harm}, troll {troll.health}")
    print(sum(hero.health for hero in party), "health left")


if __name__ == "__main__":
    main()
