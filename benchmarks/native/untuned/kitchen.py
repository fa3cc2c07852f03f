"""Cooks take orders from a rail, and each dish takes its time."""


class Order:
    def __init__(self, placed, minutes):
        self.placed = placed
        self.minutes = minutes


class Cook:
    def __init__(self, pace):
        self.pace = pace
        self.order = None

    def work(self, rail, now):
        """How long the guest waited, if a dish is now ready."""
        if self.order is None and rail:
            self.order = rail.pop(0)
        if self.order is not None:
            self.order.minutes -= self.pace
            if self.order.minutes <= 0:
                waited, self.order = now - self.order.placed, None
                return waited
        return 0


def main():
    cooks = [Cook(1), Cook(2), Cook(1)]
    rail = []
    x = 17
    waited = 0
    for now in range(360):
        x = (x * 47 + 11) % 683
        if x % 4 == 0:
            rail.append(Order(now, 6 + x % 19))
        for cook in cooks:
            waited += cook.work(rail, now)
    print(waited * 100 + len(rail))


if __name__ == "__main__":
    main()
