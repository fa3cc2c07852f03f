"""Count ranked ballots, dropping the last candidate until one has a majority."""

CANDIDATES = 6


def winner(ballots):
    standing = list(range(CANDIDATES))
    while True:
        votes = [0] * CANDIDATES
        for ballot in ballots:
            for choice in ballot:
                if choice in standing:
                    votes[choice] += 1
                    break
        if max(votes) * 2 > len(ballots):
            return votes.index(max(votes))
        standing.remove(min(standing, key=lambda candidate: votes[candidate]))


def main():
    x = 11
    ballots = []
    check = 0
    for _ in range(3):
        for _ in range(35):
            ballot = list(range(CANDIDATES))
            for i in range(CANDIDATES - 1):
                x = (x * 85 + 31) % 509
                j = i + x % (CANDIDATES - i)
                ballot[i], ballot[j] = ballot[j], ballot[i]
            ballots.append(ballot)
        check = check * 10 + winner(ballots) + 1
    print(check)


if __name__ == "__main__":
    main()
