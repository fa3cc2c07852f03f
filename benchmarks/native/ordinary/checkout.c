static const short speeds[] = {2, 3, 1};
static short first[3], count[3], served[3], queues[3][64];
static void work(short till) {
    if (!count[till]) return;
    if ((queues[till][first[till]] -= speeds[till]) <= 0) { first[till] = (first[till] + 1) & 63; count[till]--; served[till]++; }
}
long run(void) {
    unsigned short x = 5;
    short longest = 0;
    long check;
    for (short minute = 0; minute < 300; minute++) {
        x = (unsigned short)(x * 61u + 7) % 509;
        if (x % 3) {
            short till = 0;
            for (short i = 1; i < 3; i++) if (count[i] < count[till]) till = i;
            queues[till][(first[till] + count[till]++) & 63] = x % 17 + 1;
            if (count[till] > longest) longest = count[till];
        }
        for (short i = 0; i < 3; i++) work(i);
    }
    check = longest * 10000L;
    for (short i = 0; i < 3; i++) check += served[i] * speeds[i];
    return check;
}
