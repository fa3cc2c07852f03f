"""Find the fewest stamps for each postage, and which they are."""


def fewest(values, most):
    counts = [0] + [most] * most
    last = [0] * (most + 1)
    for amount in range(1, most + 1):
        for value in values:
            if value <= amount and counts[amount - value] + 1 < counts[amount]:
                counts[amount] = counts[amount - value] + 1
                last[amount] = value
    return last


def main():
    check = 0
    for values in ([1, 4, 9, 23, 60], [1, 5, 12, 19, 48, 85]):
        last = fewest(values, 300)
        for amount in range(1, 301, 3):
            while amount:
                check += last[amount] % 7
                amount -= last[amount]
    print(check)


if __name__ == "__main__":
    main()
