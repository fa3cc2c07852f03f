"""Pack parcels into vans, the heaviest first, each into the first van that has room."""

from dataclasses import dataclass


@dataclass
class Van:
    room: int
    parcels: int = 0


def pack(weights, limit):
    vans = []
    for weight in sorted(weights, reverse=True):
        for van in vans:
            if van.room >= weight:
                break
        else:
            van = Van(limit)
            vans.append(van)
        van.room -= weight
        van.parcels += 1
    return vans


def main():
    x = 21
    check = 0
    for day in range(6):
        weights = []
        for _ in range(45 + day):
            x = (x * 53 + 3) % 1201
            weights.append(5 + x % 60)
        vans = pack(weights, 100)
        check += len(vans) * 100 + max(van.parcels for van in vans) + sum(van.room for van in vans)
    print(check)


if __name__ == "__main__":
    main()
