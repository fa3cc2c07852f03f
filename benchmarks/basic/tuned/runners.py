"""The results of a race, with each runner's gap to the winner."""


class Runner:
    def __init__(self, name, laps):
        self.name = name
        self.total = sum(laps)
        self.best = min(laps)


def main():
    runners = [
        Runner("Ada", [71, 74, 73, 69]),
        Runner("Bram", [68, 75, 79, 77]),
        Runner("Cleo", [73, 72, 70, 66]),
        Runner("Dev", [80, 78, 74, 75]),
        Runner("Eli", [70, 71, 76, 74]),
    ]
    runners.sort(key=lambda runner: runner.total)
    for runner in runners:
        print(f"{runner.name:6}+{runner.total - runners[0].total:<4}best lap {runner.best}")
