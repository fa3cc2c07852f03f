"""Read a file of settings, and add up those that are numbers."""

LINES = ["# display", "contrast = 14", "title = Rabbit Run", "", "lives=3", "speed = 120", "# sound", "volume= 7"]


def total_of(lines):
    total = 0
    for line in lines:
        if not line or line.startswith("#"):
            continue
        name, _, value = line.partition("=")
        value = value.strip()
        if value.isdigit():
            total += len(name.strip()) * int(value)
    return total


def main():
    print(sum(total_of(LINES[turn % 3 :]) for turn in range(24)))


if __name__ == "__main__":
    main()
