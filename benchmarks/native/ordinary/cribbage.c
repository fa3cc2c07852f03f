static short fifteens(const char *values, short wanted, short start) {
    short ways = 0;
    if (!wanted) return 1;
    for (short at = start; at < 5; at++)
        if (values[at] <= wanted) ways += fifteens(values, wanted - values[at], at + 1);
    return ways;
}
static short score(const char *hand) {
    static char counts[15];
    char values[5];
    short points, length = 0, ways = 1;
    for (short at = 0; at < 15; at++) counts[at] = 0;
    for (short at = 0; at < 5; at++) { counts[(short)hand[at]]++; values[at] = hand[at] < 10 ? hand[at] : 10; }
    points = 2 * fifteens(values, 15, 0);
    for (short at = 0; at < 15; at++) points += (short)counts[at] * (short)(counts[at] - 1);
    for (short at = 1; at < 15; at++) {
        if (counts[at]) { length++; ways *= counts[at]; continue; }
        if (length >= 3) points += length * ways;
        length = 0; ways = 1;
    }
    return points;
}
long run(void) {
    unsigned short x = 23;
    short total = 0, best = 0;
    for (short deal = 0; deal < 50; deal++) {
        char hand[5];
        short points;
        for (short at = 0; at < 5; at++) { x = (unsigned short)(x * 43u + 17) % 1499; hand[at] = x % 13 + 1; }
        total += points = score(hand);
        if (points > best) best = points;
    }
    return total * 100L + best;
}
