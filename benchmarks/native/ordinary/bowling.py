"""Score games of ten-pin bowling from their score sheets."""

SHEETS = [
    "X 7/ 9- X -8 8/ -6 X X X81",
    "9- 9- 9- 9- 9- 9- 9- 9- 9- 9-",
    "5/ 5/ 5/ 5/ 5/ 5/ 5/ 5/ 5/ 5/5",
    "X X X X X X X X X XXX",
    "14 45 6/ 5/ X -1 7/ 6/ X 2/6",
    "81 -9 2/ X 63 7- 52 X -6 2/X",
]


def rolls_of(sheet):
    rolls = []
    for mark in sheet.replace(" ", ""):
        if mark == "X":
            rolls.append(10)
        elif mark == "/":
            rolls.append(10 - rolls[-1])
        elif mark == "-":
            rolls.append(0)
        else:
            rolls.append(int(mark))
    return rolls


def score(rolls):
    total = at = 0
    for _ in range(10):
        if rolls[at] == 10:
            total += sum(rolls[at : at + 3])
            at += 1
        elif rolls[at] + rolls[at + 1] == 10:
            total += 10 + rolls[at + 2]
            at += 2
        else:
            total += rolls[at] + rolls[at + 1]
            at += 2
    return total


def main():
    check = 0
    for night in range(60):
        check += score(rolls_of(SHEETS[night * 5 % 6])) * (night % 4 + 1)
    print(check)


if __name__ == "__main__":
    main()
