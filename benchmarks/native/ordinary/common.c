static const char *const sentences[] = {"a rolling stone gathers no moss", "all that glitters is not gold", "still waters always run deep"};
static short table[32][32];
static char *shared(const char *first, const char *second, char *letters) {
    short i, j = 0, start = 31;
    for (i = 0; first[i]; i++)
        for (j = 0; second[j]; j++)
            table[i + 1][j + 1] = first[i] == second[j] ? table[i][j] + 1 : table[i][j + 1] > table[i + 1][j] ? table[i][j + 1] : table[i + 1][j];
    letters[start] = 0;
    while (i && j)
        if (first[i - 1] == second[j - 1]) { letters[--start] = first[--i]; j--; }
        else if (table[i - 1][j] >= table[i][j - 1]) i--;
        else j--;
    return letters + start;
}
long run(void) {
    long check = 0;
    for (short at = 0; at < 3; at++)
        for (short other = at + 1; other < 3; other++) {
            char letters[32];
            check *= 7;
            for (char *letter = shared(sentences[at], sentences[other], letters); *letter; letter++) check += *letter;
        }
    return check;
}
