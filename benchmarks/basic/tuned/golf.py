"""A round of golf, hole by hole."""

PARS = [4, 3, 5, 4, 4, 3, 4, 5, 4]
NAMES = {-2: "eagle", -1: "birdie", 0: "par", 1: "bogey"}


def main():
    strokes = [4, 2, 7, 5, 4, 3, 3, 3, 5]
    for hole, (par, taken) in enumerate(zip(PARS, strokes, strict=True), 1):
        if taken != par:
            print("hole", hole, NAMES.get(taken - par, "disaster"))
    print(f"{sum(strokes)} strokes for a par of {sum(PARS)}")
