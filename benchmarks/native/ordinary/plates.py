"""Check number plates against the pattern of two letters, two digits and three letters."""

PLATES = ["ab12 cde", "AB1 2CDE", "zz99zzz", "Q123 ABC", "KL 07 MNO", "AB12CD", "xy45 ij7", "RT68 WVU", "12AB CDE"]


def year(plate):
    plate = plate.replace(" ", "").upper()
    if len(plate) != 7 or not (plate[:2].isalpha() and plate[2:4].isdigit() and plate[4:].isalpha()):
        return None
    number = int(plate[2:4])
    return 2000 + (number - 50 if number > 50 else number)


def main():
    total = wrong = 0
    for turn in range(90):
        found = year(PLATES[turn % len(PLATES)])
        if found is None:
            wrong += 1
        else:
            total += found
    print(total * 100 + wrong)


if __name__ == "__main__":
    main()
