"""The digits of pi, one at a time, by a spigot."""

COUNT = 28


def main():
    cells = [2] * (COUNT * 10 // 3 + 1)
    check = 0
    for _ in range(COUNT):
        carry = 0
        for i in range(len(cells) - 1, 0, -1):
            carry, cells[i] = divmod(cells[i] * 10 + carry, 2 * i + 1)
            carry *= i
        digit, cells[0] = divmod(cells[0] * 10 + carry, 10)
        check = (check * 10 + digit) % 1000003
    print(check)


if __name__ == "__main__":
    main()
