"""The resistance of networks of resistors in series and in parallel, in ohms."""


class Resistor:
    def __init__(self, ohms):
        self.ohms = ohms

    def resistance(self):
        return self.ohms


class Series:
    def __init__(self, first, second):
        self.first, self.second = first, second

    def resistance(self):
        return self.first.resistance() + self.second.resistance()


class Parallel(Series):
    def resistance(self):
        one, other = self.first.resistance(), self.second.resistance()
        return one * other // (one + other)


def main():
    network = Resistor(100)
    total = 0
    for rung in range(24):
        network = Series(Resistor(10 + rung), Parallel(Resistor(220 + 10 * rung), network))
        total += network.resistance()
    print(total)


if __name__ == "__main__":
    main()
