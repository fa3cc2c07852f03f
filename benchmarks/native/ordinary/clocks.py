"""Read times of day, add a journey to each and write the arrival."""

DEPARTURES = ["06:45", "07:05", "09:30", "12:00", "15:55", "18:20", "23:40"]


def minutes(text):
    hours, rest = text.split(":")
    return int(hours) * 60 + int(rest)


def shown(total):
    hours, rest = divmod(total % 1440, 60)
    half = "am" if hours < 12 else "pm"
    return f"{hours % 12 or 12}:{rest:02d} {half}"


def main():
    check = 0
    for journey in range(25, 300, 25):
        for departure in DEPARTURES:
            for sign in shown(minutes(departure) + journey):
                check = (check * 3 + ord(sign)) % 10007
    print(check)


if __name__ == "__main__":
    main()
