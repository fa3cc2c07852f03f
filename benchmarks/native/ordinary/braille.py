"""Count the raised dots in sentences set in Braille."""

CELLS = dict(
    zip(
        "abcdefghijklmnopqrstuvwxyz",
        [1, 3, 9, 25, 17, 11, 27, 19, 10, 26, 5, 7, 13, 29, 21, 15, 31, 23, 14, 30, 37, 39, 58, 45, 61, 53],
        strict=True,
    )
)
CAPITAL, NUMBER = 32, 60
SENTENCES = ["Platform 12 is to the Left", "Lift to floors 3 and 40", "Pull the Red cord for help", "Room 101 is shut"]


def cells_of(sentence):
    cells = []
    is_counting = False
    for sign in sentence:
        if sign.isdigit():
            if not is_counting:
                cells.append(NUMBER)
            cells.append(CELLS["jabcdefghi"[int(sign)]])
        elif sign.isupper():
            cells += [CAPITAL, CELLS[sign.lower()]]
        else:
            cells.append(CELLS.get(sign, 0))
        is_counting = sign.isdigit()
    return cells


def main():
    dots = 0
    for copy in range(24):
        for cell in cells_of(SENTENCES[copy % 4]):
            while cell:
                dots += cell & 1
                cell >>= 1
    print(dots)


if __name__ == "__main__":
    main()
