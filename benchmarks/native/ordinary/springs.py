"""A chain of weights on springs swings until it settles."""


class Weight:
    def __init__(self, position):
        self.position = position
        self.speed = 0.0


def main():
    chain = [Weight(position) for position in (0.0, 1.4, 1.9, 3.3, 4.0)]
    crossings = 0
    for _ in range(45):
        for i in range(1, len(chain) - 1):
            pull = chain[i - 1].position - 2.0 * chain[i].position + chain[i + 1].position
            before = chain[i].speed
            chain[i].speed = (before + pull * 0.3) * 0.98
            if (before < 0) != (chain[i].speed < 0):
                crossings += i
        for weight in chain:
            weight.position += weight.speed
    print(crossings)


if __name__ == "__main__":
    main()
