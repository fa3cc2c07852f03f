"""Rank the jumpers by their best of three tries."""

JUMPS = [("red", [512, 530, 498]), ("blue", [545, 0, 520]), ("green", [470, 505, 538]), ("gold", [0, 490, 515])]


def main():
    results = sorted(((max(tries), team) for team, tries in JUMPS), reverse=True)
    for place, (best, team) in enumerate(results, 1):
        print(f"{place}. {team} {best} cm")
