"""Rule a town for ten years."""


class Town:
    def __init__(self):
        self.people = 100
        self.grain = 2800
        self.acres = 1000

    def year(self, yield_per_acre):
        eaten = min(self.grain, self.people * 20)
        self.grain -= eaten
        starved = self.people - eaten // 20
        sown = min(self.acres, self.people * 10, self.grain * 2)
        self.grain += sown * yield_per_acre - sown // 2
        self.people += (20 * self.acres + self.grain) // (100 * self.people) + 1 - starved
        return starved


def main():
    town = Town()
    for year, crop in enumerate([3, 1, 5, 2, 4, 1, 1, 5, 3, 4], 1):
        starved = town.year(crop)
        if starved * 100 > 45 * (town.people + starved):
            print("Deposed in year", year)
            return
        print(f"{year:2} {town.people:4} people {town.grain:6} grain")


if __name__ == "__main__":
    main()
