"""The longest run of letters that two sentences share, in order."""

SENTENCES = ["a rolling stone gathers no moss", "all that glitters is not gold", "still waters always run deep"]


def shared(first, second):
    table = [[0] * (len(second) + 1) for _ in range(len(first) + 1)]
    for i, a in enumerate(first):
        for j, b in enumerate(second):
            table[i + 1][j + 1] = table[i][j] + 1 if a == b else max(table[i][j + 1], table[i + 1][j])
    letters = []
    i, j = len(first), len(second)
    while i and j:
        if first[i - 1] == second[j - 1]:
            letters.append(first[i - 1])
            i, j = i - 1, j - 1
        elif table[i - 1][j] >= table[i][j - 1]:
            i -= 1
        else:
            j -= 1
    return "".join(reversed(letters))


def main():
    check = 0
    for at, first in enumerate(SENTENCES):
        for second in SENTENCES[at + 1 :]:
            check = check * 7 + sum(ord(letter) for letter in shared(first, second))
    print(check)


if __name__ == "__main__":
    main()
