"""The cheapest way up a flight of stairs, one, two or three at a time."""

COSTS = [4, 9, 2, 7, 8, 1, 6, 6, 3, 9, 5, 2, 8, 7, 1, 4, 9, 3]


def main():
    best = COSTS[:3]
    for cost in COSTS[3:]:
        best.append(cost + min(best[-3:]))
    print("cheapest:", best[-1])
    path = [len(COSTS) - 1]
    while path[-1] >= 3:
        step = path[-1] - 1
        while best[step] != best[path[-1]] - COSTS[path[-1]]:
            step -= 1
        path.append(step)
    path.reverse()
    print(" > ".join(str(step) for step in path))
