"""An elementary cellular automaton."""

RULE = 30
WIDTH = 21


def main():
    cells = [0] * WIDTH
    cells[WIDTH // 2] = 1
    for _ in range(8):
        print("".join("#" if cell else " " for cell in cells))
        padded = [0, *cells, 0]
        cells = [RULE >> (4 * padded[i] + 2 * padded[i + 1] + padded[i + 2]) & 1 for i in range(WIDTH)]
