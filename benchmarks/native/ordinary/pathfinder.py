"""Find the shortest ways through a cave, by A*."""

import heapq

CAVE = [
    "####################",
    "#....#.......#.....#",
    "#.##.#.#####.#.###.#",
    "#.#..#.....#...#...#",
    "#.#.######.#####.###",
    "#.#......#.....#...#",
    "#.######.#####.###.#",
    "#......#.....#.....#",
    "####.#.#####.#####.#",
    "#....#.............#",
    "####################",
]


def neighbours(x, y):
    for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        if CAVE[y + dy][x + dx] != "#":
            yield x + dx, y + dy


def distance(start, goal):
    cost = {start: 0}
    frontier = [(0, start)]
    while frontier:
        _, place = heapq.heappop(frontier)
        if place == goal:
            return cost[place]
        for step in neighbours(*place):
            if step not in cost or cost[place] + 1 < cost[step]:
                cost[step] = cost[place] + 1
                guess = abs(step[0] - goal[0]) + abs(step[1] - goal[1])
                heapq.heappush(frontier, (cost[step] + guess, step))
    return -1


def main():
    print(sum(distance((1, 1), goal) for goal in [(18, 1), (18, 9), (1, 9), (10, 5)]))


if __name__ == "__main__":
    main()
