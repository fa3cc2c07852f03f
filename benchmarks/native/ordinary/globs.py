"""Match the names of files against patterns with `*` and `?`."""

NAMES = ["notes.txt", "game.9xz", "level12.map", "level3.map", "backup.notes.old", "readme", "photo_0042.png", "a.b.c"]
PATTERNS = ["*.txt", "level?.map", "*.*.*", "*e*e*", "photo_00??.*", "*", "?????*.m*"]


def matches(pattern, name, p, n):
    if p == len(pattern):
        return n == len(name)
    if pattern[p] == "*":
        return matches(pattern, name, p + 1, n) or (n < len(name) and matches(pattern, name, p, n + 1))
    return n < len(name) and pattern[p] in ("?", name[n]) and matches(pattern, name, p + 1, n + 1)


def main():
    check = 0
    for pattern in PATTERNS:
        check = check * 9 + len([name for name in NAMES if matches(pattern, name, 0, 0)])
    print(check)


if __name__ == "__main__":
    main()
