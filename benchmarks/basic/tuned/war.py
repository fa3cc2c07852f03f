"""Two players turn over cards, and the higher takes both."""


def main():
    mine = [9, 3, 12, 5, 7, 2]
    yours = [4, 11, 6, 10, 8, 13]
    rounds = 0
    while mine and yours and rounds < 40:
        a, b = mine.pop(0), yours.pop(0)
        if a > b:
            mine += [a, b]
        else:
            yours += [b, a]
        rounds += 1
        if rounds % 5 == 0:
            print("round", rounds, "cards", len(mine), len(yours))
    print("I win" if len(mine) > len(yours) else "You win", "after", rounds)
