"""Look for words in all eight directions of a puzzle."""

PUZZLE = [
    "tocatrsebe",
    "hwdlmgoatl",
    "eoirafkrhe",
    "nlgoesuomz",
    "xfsptrdeea",
    "anmhiuecrg",
    "kbadgervok",
    "otterpeehs",
]
WORDS = ["cat", "wolf", "goat", "mouse", "badger", "otter", "sheep", "hen", "bear", "tiger", "zebra", "dog"]
DIRECTIONS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def fits(word, x, y, dx, dy):
    for letter in word:
        if not (0 <= y < len(PUZZLE) and 0 <= x < len(PUZZLE[y])) or PUZZLE[y][x] != letter:
            return False
        x += dx
        y += dy
    return True


def find(word):
    for y, row in enumerate(PUZZLE):
        for x, letter in enumerate(row):
            if letter == word[0] and any(fits(word, x, y, dx, dy) for dx, dy in DIRECTIONS):
                return x, y
    return None


def main():
    check = 0
    for word in WORDS:
        place = find(word)
        check = check * 3 + (place[0] + place[1] if place else 1)
    print(check)


if __name__ == "__main__":
    main()
