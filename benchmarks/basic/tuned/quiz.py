"""Mark three sheets of answers, and find the hardest question."""

ANSWERS = "bcadbbca"
SHEETS = ["bcadabca", "bbadcbcd", "acaddbca"]


def main():
    misses = [0] * len(ANSWERS)
    for number, sheet in enumerate(SHEETS, 1):
        mark = 0
        for place, given in enumerate(sheet):
            if given == ANSWERS[place]:
                mark += 1
            else:
                misses[place] += 1
        print("sheet", number, "scores", mark)
    print("hardest:", misses.index(max(misses)) + 1)
