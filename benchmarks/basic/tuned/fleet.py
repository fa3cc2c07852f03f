"""Fire at a hidden fleet, and report each shot."""

SHIPS = [(0, 1, 3, True), (2, 4, 2, False), (4, 0, 4, True)]
SHOTS = ["A2", "C5", "B3", "A3", "E1", "D5", "A4", "E6", "A2", "E2"]


def main() -> None:
    sea = [[0] * 6 for _ in range(6)]
    afloat = []
    for number, (row, column, size, across) in enumerate(SHIPS, 1):
        for step in range(size):
            if across:
                sea[row][column + step] = number
            else:
                sea[row + step][column] = number
        afloat.append(size)
    for shot in SHOTS:
        row, column = ord(shot[0]) - ord("A"), int(shot[1]) - 1
        ship = sea[row][column]
        if ship <= 0:
            print(shot, "miss" if ship == 0 else "again")
            continue
        sea[row][column] = -1
        afloat[ship - 1] -= 1
        print(shot, "hit" if afloat[ship - 1] else "sunk")
    print(sum(1 for left in afloat if left), "afloat")


if __name__ == "__main__":
    main()
