"""Share out seats by the highest averages."""

VOTES = {"Red": 34000, "Blue": 28100, "Green": 16300, "Gold": 6200, "Grey": 1500}


def main():
    seats = dict.fromkeys(VOTES, 0)
    for _ in range(12):
        winner = max(VOTES, key=lambda party: VOTES[party] // (seats[party] + 1))
        seats[winner] += 1
    for party, won in seats.items():
        print(party, "*" * won if won else "none")
