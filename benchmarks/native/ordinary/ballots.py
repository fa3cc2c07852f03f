"""Tally the votes of several wards by party, and share out the seats by the highest averages."""

PARTIES = ["Farmers", "Guilds", "Abbey", "Harbour", "Crown"]


def seats_for(votes, seats):
    won = dict.fromkeys(votes, 0)
    for _ in range(seats):
        winner = max(votes, key=lambda party: votes[party] // (won[party] + 1))
        won[winner] += 1
    return won


def main():
    x = 12
    check = 0
    for ward in range(6):
        votes = dict.fromkeys(PARTIES, 0)
        for _ in range(40):
            x = (x * 33 + 7) % 941
            votes[PARTIES[x % 5]] += x // 10
        for party, seats in seats_for(votes, 7 + ward).items():
            check += seats * len(party) * (ward + 1)
    print(check)


if __name__ == "__main__":
    main()
