"""Check a syndicate's tickets against each week's draw."""

PRIZES = {3: 10, 4: 100, 5: 2000, 6: 100000}


def main():
    x = 19

    def pick():
        nonlocal x
        numbers = set()
        while len(numbers) < 6:
            x = (x * 31 + 7) % 1021
            numbers.add(x % 25 + 1)
        return numbers

    tickets = [pick() for _ in range(10)]
    won = 0
    for _ in range(15):
        drawn = pick()
        for ticket in tickets:
            won += PRIZES.get(len(ticket & drawn), 0)
    print(won)


if __name__ == "__main__":
    main()
