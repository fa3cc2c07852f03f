"""Find the longest tune that two melodies share, in any key."""


def intervals(notes):
    return [notes[at + 1] - notes[at] for at in range(len(notes) - 1)]


def longest_shared(one, other):
    best = 0
    previous = [0] * (len(other) + 1)
    for step in one:
        current = [0]
        for at, its in enumerate(other):
            current.append(previous[at] + 1 if step == its else 0)
        best = max(best, max(current))
        previous = current
    return best


def main():
    tunes = [[60 + (n * n * k + n) % 7 % 5 + k for n in range(24)] for k in range(1, 5)]
    total = 0
    for first in range(4):
        for second in range(first):
            total = total * 3 + longest_shared(intervals(tunes[first]), intervals(tunes[second]))
    print(total)


if __name__ == "__main__":
    main()
