static const char *const words[] = {"cold", "cord", "card", "ward", "warm", "word", "worm", "wore", "core", "care",
                                    "bold", "bolt", "boat", "coat", "cost", "most", "mold", "gold", "good", "wood"};
static short differences(const char *a, const char *b) {
    short n = 0;
    while (*a && *b) n += *a++ != *b++;
    return n;
}
static short same(const char *a, const char *b) { for (; *a == *b; a++, b++) if (!*a) return 1; return 0; }
static short steps(const char *goal) {
    short distance[20], queue[20], size = 1;
    for (short i = 0; i < 20; i++) distance[i] = -1;
    distance[0] = queue[0] = 0;
    for (short head = 0; head < size; head++) {
        short word = queue[head];
        if (same(words[word], goal)) return distance[word];
        for (short other = 0; other < 20; other++)
            if (distance[other] < 0 && differences(words[word], words[other]) == 1) {
                distance[other] = distance[word] + 1;
                queue[size++] = other;
            }
    }
    return 0;
}
long run(void) { return steps("warm") + steps("most") + steps("wood") + steps("care") + steps("coat"); }
