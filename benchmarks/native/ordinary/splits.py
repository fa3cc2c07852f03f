"""Place the runners of a relay by their lap times."""


class Team:
    def __init__(self, number):
        self.number = number
        self.total = 0
        self.best = 999
        self.points = 0

    def lap(self, seconds):
        self.total += seconds
        self.best = min(self.best, seconds)


def main():
    teams = [Team(number) for number in range(1, 17)]
    x = 23
    for _ in range(25):
        for team in teams:
            x = (x * 51 + 17) % 1259
            team.lap(58 + x % 14)
        teams.sort(key=lambda team: (team.total, team.best))
        for place, team in enumerate(teams[:5]):
            team.points += 5 - place
    winner = max(teams, key=lambda team: team.points)
    print(winner.number * 1000 + winner.points)


if __name__ == "__main__":
    main()
