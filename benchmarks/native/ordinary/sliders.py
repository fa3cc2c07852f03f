"""Solve a sliding puzzle of five tiles, breadth first."""

from collections import deque

GOAL = (1, 2, 3, 4, 5, 0)
NEXT_TO = [(1, 3), (0, 2, 4), (1, 5), (0, 4), (1, 3, 5), (2, 4)]


def solve(start):
    seen = {start}
    queue = deque([(start, 0)])
    while queue:
        tiles, moves = queue.popleft()
        if tiles == GOAL:
            return moves * 1000 + len(seen)
        gap = tiles.index(0)
        for other in NEXT_TO[gap]:
            moved = list(tiles)
            moved[gap], moved[other] = moved[other], moved[gap]
            state = tuple(moved)
            if state not in seen:
                seen.add(state)
                queue.append((state, moves + 1))
    return -1


def main():
    print(solve((3, 2, 4, 1, 5, 0)))


if __name__ == "__main__":
    main()
