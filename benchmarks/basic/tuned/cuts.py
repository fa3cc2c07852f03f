"""Cut planks from boards, the longest first."""


def main():
    planks = [45, 120, 80, 33, 150, 62, 95, 28, 110, 74]
    planks.sort(reverse=True)
    boards = []
    for plank in planks:
        for at, left in enumerate(boards):
            if left >= plank:
                boards[at] -= plank
                break
        else:
            boards.append(240 - plank)
    for number, left in enumerate(boards, 1):
        print(f"board {number}: {left} cm over")
    print(sum(boards), "cm wasted")
