"""Rank the runners of a race within their age groups."""

from dataclasses import dataclass


@dataclass
class Runner:
    number: int
    age: int
    seconds: int


def main():
    x = 77
    runners = []
    for number in range(1, 91):
        x = (x * 29 + 11) % 1009
        runners.append(Runner(number, 18 + x % 50, 8000 + x * 9))
    runners.sort(key=lambda runner: (runner.age // 10, runner.seconds))
    check = place = 0
    group = None
    for runner in runners:
        place = place + 1 if runner.age // 10 == group else 1
        group = runner.age // 10
        if place <= 3:
            check += runner.number * place * group
    print(check)


if __name__ == "__main__":
    main()
