"""How much rain stays between the walls."""


def trapped(walls):
    left, right = 0, len(walls) - 1
    level = water = 0
    while left < right:
        if walls[left] < walls[right]:
            lower = walls[left]
            left += 1
        else:
            lower = walls[right]
            right -= 1
        level = max(level, lower)
        water += level - lower
    return water


def main():
    for seed in range(3, 8):
        walls = [(i * i + seed * i) % 11 for i in range(14)]
        print("Holds", trapped(walls), "behind walls up to", max(walls))
