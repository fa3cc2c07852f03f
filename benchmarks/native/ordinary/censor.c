static const char *const banned[] = {"darn", "heck", "drat"};
static const char *const chat[] = {"well darn that was close", "what the heck is a wyvern", "drat and double drat", "nothing to see here at all"};
static short is_banned(const char *word, short size) {
    for (short i = 0; i < 3; i++) {
        short same = 0;
        while (same < size && banned[i][same] == word[same]) same++;
        if (same == size && !banned[i][same]) return 1;
    }
    return 0;
}
static void censor(const char *line, char *out) {
    for (char *start = out; *line; ) {
        short size = 0, hides;
        if (*line == ' ') { line++; continue; }
        while (line[size] && line[size] != ' ') size++;
        hides = is_banned(line, size);
        if (out != start) *out++ = ' ';
        for (short i = 0; i < size; i++) *out++ = hides && i ? '*' : line[i];
        line += size;
    }
    *out = 0;
}
long run(void) {
    long check = 0;
    for (short turn = 0; turn < 16; turn++) {
        char clean[40];
        short stars = 0, size = 0;
        censor(chat[turn % 4], clean);
        for (; clean[size]; size++) stars += clean[size] == '*';
        check += turn * stars + size;
    }
    return check;
}
