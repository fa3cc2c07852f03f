"""Load a van with the parcels that pay best for their weight."""

from typing import NamedTuple


class Parcel(NamedTuple):
    weight: int
    fee: int


def takings(parcels, room):
    total = 0
    for parcel in sorted(parcels, key=lambda parcel: -(parcel.fee * 16 // parcel.weight)):
        if parcel.weight <= room:
            room -= parcel.weight
            total += parcel.fee
    return total


def main():
    x = 7
    total = 0
    for day in range(4):
        parcels = []
        for _ in range(40):
            x = (x * 27 + 13) % 1181
            parcels.append(Parcel(1 + x % 30, 5 + x // 12))
        total += takings(parcels, 150 + 40 * day)
    print(total)


if __name__ == "__main__":
    main()
