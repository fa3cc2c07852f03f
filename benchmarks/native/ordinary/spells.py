"""Cast spells from a table of functions."""


def damage(amount):
    def cast(caster, target):
        target["health"] -= max(0, amount - target["shield"])
        target["shield"] = max(0, target["shield"] - amount)

    return cast


def heal(caster, target):
    caster["health"] = min(100, caster["health"] + 9)


def guard(caster, target):
    caster["shield"] += 6


SPELLS = [(damage(7), 2), (damage(15), 5), (heal, 3), (guard, 2)]


def main():
    x, wins = 1, 0
    for _ in range(8):
        mages = [{"health": 100, "shield": 0, "mana": 5} for _ in range(2)]
        turn = 0
        while all(mage["health"] > 0 for mage in mages):
            me, other = mages[turn % 2], mages[1 - turn % 2]
            x = (x * 29 + 11) % 1013
            spell, cost = SPELLS[x % 4]
            me["mana"] += 3
            if me["mana"] >= cost:
                me["mana"] -= cost
                spell(me, other)
            turn += 1
        wins += turn
    print(wins)


if __name__ == "__main__":
    main()
