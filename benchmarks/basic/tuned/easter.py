"""The date of Easter, and the days to it from New Year."""


def easter(year):
    golden = year % 19
    century, rest = divmod(year, 100)
    moon = (19 * golden + century - century // 4 - (8 * century + 13) // 25 + 15) % 30
    sunday = (32 + 2 * (century % 4) + 2 * (rest // 4) - moon - rest % 4) % 7
    shift = (golden + 11 * moon + 22 * sunday) // 451
    month, day = divmod(moon + sunday - 7 * shift + 114, 31)
    return month, day + 1


def main():
    for year in range(2024, 2032):
        month, day = easter(year)
        days = 59 + (year % 4 == 0) + (31 if month == 4 else 0) + day
        print(year, "March" if month == 3 else "April", day, "is day", days)
