"""Merge bookings that overlap, and find the longest free spell."""


def merged(bookings):
    spans = []
    for start, end in sorted(bookings):
        if spans and start <= spans[-1][1]:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    return spans


def main():
    x = 14
    check = 0
    for _ in range(8):
        bookings = []
        for _ in range(30):
            x = (x * 35 + 9) % 1811
            bookings.append((x % 1400, x % 1400 + 5 + x % 47))
        spans = merged(bookings)
        gaps = [spans[i][0] - spans[i - 1][1] for i in range(1, len(spans))]
        check += len(spans) * 1000 + max(gaps)
    print(check)


if __name__ == "__main__":
    main()
