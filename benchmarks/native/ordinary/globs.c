static const char *const names[] = {"notes.txt", "game.9xz", "level12.map", "level3.map", "backup.notes.old", "readme", "photo_0042.png", "a.b.c"};
static const char *const patterns[] = {"*.txt", "level?.map", "*.*.*", "*e*e*", "photo_00??.*", "*", "?????*.m*"};
static short matches(const char *pattern, const char *name) {
    if (!*pattern) return !*name;
    if (*pattern == '*') return matches(pattern + 1, name) || (*name && matches(pattern, name + 1));
    return *name && (*pattern == '?' || *pattern == *name) && matches(pattern + 1, name + 1);
}
long run(void) {
    long check = 0;
    for (short p = 0; p < 7; p++) {
        check *= 9;
        for (short n = 0; n < 8; n++) check += matches(patterns[p], names[n]);
    }
    return check;
}
