"""Rank countries by their medals."""

COUNTRIES = ["Kenya", "Norway", "Japan", "Chile", "Italy", "Canada", "Ghana", "Nepal", "Spain", "Peru", "Korea", "Cuba"]


def main():
    table = {country: [0, 0, 0] for country in COUNTRIES}
    x = 4
    check = 0
    for _ in range(6):
        for _ in range(25):
            for medal in range(3):
                x = (x * 57 + 13) % 997
                table[COUNTRIES[x % len(COUNTRIES)]][medal] += 1
        ranking = sorted(COUNTRIES, key=lambda name: (-table[name][0], -table[name][1], name))
        check = check * 12 + ranking.index("Nepal")
    print(check)


if __name__ == "__main__":
    main()
