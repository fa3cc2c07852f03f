"""Take on the best-paid jobs first, each as late as its deadline allows."""


def earnings(jobs, days):
    taken = [False] * days
    total = 0
    for pay, deadline in sorted(jobs, reverse=True):
        day = min(deadline, days) - 1
        while day >= 0 and taken[day]:
            day -= 1
        if day >= 0:
            taken[day] = True
            total += pay
    return total


def main():
    jobs = [(n * 47 % 101 + 10, n * 13 % 29 + 1) for n in range(48)]
    print(sum(earnings(jobs, days) for days in (10, 20, 30)))


if __name__ == "__main__":
    main()
