typedef struct { const char *name; short medals[3]; } Country;
static Country table[] = {{"Kenya"}, {"Norway"}, {"Japan"}, {"Chile"}, {"Italy"}, {"Canada"}, {"Ghana"}, {"Nepal"}, {"Spain"}, {"Peru"}, {"Korea"}, {"Cuba"}};
static short order(const char *a, const char *b) { for (; *a && *a == *b; a++, b++) {} return *a - *b; }
static short after(const Country *a, const Country *b) {
    if (a->medals[0] != b->medals[0]) return a->medals[0] < b->medals[0];
    return a->medals[1] != b->medals[1] ? a->medals[1] < b->medals[1] : order(a->name, b->name) > 0;
}
long run(void) {
    unsigned short x = 4;
    long check = 0;
    for (short day = 0; day < 6; day++) {
        Country *ranking[12];
        short place = 0;
        for (short event = 0; event < 25; event++)
            for (short medal = 0; medal < 3; medal++) { x = (unsigned short)(x * 57u + 13) % 997; table[x % 12].medals[medal]++; }
        for (short i = 0; i < 12; i++) {
            short j = i;
            for (; j && after(ranking[j - 1], table + i); j--) ranking[j] = ranking[j - 1];
            ranking[j] = table + i;
        }
        while (order(ranking[place]->name, "Nepal")) place++;
        check = check * 12 + place;
    }
    return check;
}
