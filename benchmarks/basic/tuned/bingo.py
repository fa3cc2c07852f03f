"""Call numbers until a row of the card is full."""

CARD = [[4, 19, 33, 47], [11, 25, 38, 52], [7, 16, 41, 60]]


def main():
    called = []
    number = 1
    while not any(all(cell in called for cell in row) for row in CARD):
        number = number * 7 % 61
        called.append(number)
        if any(number in row for row in CARD):
            print("mark", number)
    print("bingo after", len(called))
