"""Write amounts of money with commas between the thousands, aligned on the right."""


def with_commas(amount):
    digits = str(amount)
    groups = []
    while digits:
        groups.insert(0, digits[-3:])
        digits = digits[:-3]
    return ",".join(groups).rjust(11)


def main():
    check = 0
    amount = 7
    for _ in range(44):
        amount += amount // 2 + 1 if amount < 50_000_000 else -amount // 3
        for sign in with_commas(amount):
            check = (check * 3 + ord(sign)) % 10007
    print(check)


if __name__ == "__main__":
    main()
