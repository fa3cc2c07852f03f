static const char puzzle[8][11] = {"tocatrsebe", "hwdlmgoatl", "eoirafkrhe", "nlgoesuomz", "xfsptrdeea", "anmhiuecrg", "kbadgervok", "otterpeehs"};
static const char *const words[] = {"cat", "wolf", "goat", "mouse", "badger", "otter", "sheep", "hen", "bear", "tiger", "zebra", "dog"};
static const signed char directions[8][2] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}};
static short fits(const char *word, short x, short y, short dx, short dy) {
    for (; *word; word++, x += dx, y += dy) if (y < 0 || y >= 8 || x < 0 || x >= 10 || puzzle[y][x] != *word) return 0;
    return 1;
}
static short find(const char *word, short *at_x, short *at_y) {
    for (short y = 0; y < 8; y++)
        for (short x = 0; x < 10; x++)
            if (puzzle[y][x] == word[0])
                for (short i = 0; i < 8; i++)
                    if (fits(word, x, y, directions[i][0], directions[i][1])) { *at_x = x; *at_y = y; return 1; }
    return 0;
}
long run(void) {
    long check = 0;
    for (short i = 0; i < 12; i++) {
        short x, y;
        check = check * 3 + (find(words[i], &x, &y) ? x + y : 1);
    }
    return check;
}
