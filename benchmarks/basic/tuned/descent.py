"""Find the cheapest way down a cliff, moving at most one column at each step."""

CLIFF = [[4, 7, 2, 9, 5], [6, 1, 8, 3, 7], [2, 9, 4, 6, 1], [8, 3, 7, 2, 9], [5, 6, 1, 8, 4]]


def main():
    costs = CLIFF[0]
    for row in CLIFF[1:]:
        costs = [cost + min(costs[max(0, x - 1) : x + 2]) for x, cost in enumerate(row)]
        print("best so far", min(costs))
