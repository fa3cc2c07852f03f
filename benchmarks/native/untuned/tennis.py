"""Play sets of tennis point by point, with the server a little more likely to win."""

seed = 3


def server_wins_point():
    global seed
    seed = (seed * 61 + 7) % 1051
    return seed % 100 < 60


def server_wins_game():
    points = [0, 0]
    while max(points) < 4 or abs(points[0] - points[1]) < 2:
        points[0 if server_wins_point() else 1] += 1
    return points[0] > points[1]


def play_set():
    games, server = [0, 0], 0
    while max(games) < 7 and (max(games) < 6 or abs(games[0] - games[1]) < 2):
        games[server if server_wins_game() else 1 - server] += 1
        server = 1 - server
    return games


def main():
    check = 0
    for _ in range(12):
        ours, theirs = play_set()
        check = (check * 3 + ours * 8 + theirs) % 9973
    print(check)


if __name__ == "__main__":
    main()
