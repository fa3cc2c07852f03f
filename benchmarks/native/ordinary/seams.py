"""Carve the cheapest top-to-bottom seams out of a picture."""


def cheapest_seam(picture):
    width = len(picture[0])
    costs = [picture[0][:]]
    for row in picture[1:]:
        above = costs[-1]
        costs.append([row[x] + min(above[max(x - 1, 0) : x + 2]) for x in range(width)])
    x = costs[-1].index(min(costs[-1]))
    total = costs[-1][x]
    for y in range(len(picture) - 1, -1, -1):
        del picture[y][x]
        if y:
            x = min(range(max(x - 1, 0), min(x + 2, width)), key=lambda column: costs[y - 1][column])
    return total


def main():
    picture = [[(x * x * 7 + y * 13 + x * y * 5) % 31 for x in range(16)] for y in range(10)]
    print(sum(cheapest_seam(picture) * turn for turn in range(1, 7)))


if __name__ == "__main__":
    main()
