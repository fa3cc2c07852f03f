static const short stores[] = {6, 13};
static short sow(short *pits, short at, short player) {
    short seeds = pits[at];
    pits[at] = 0;
    while (seeds) {
        at = (unsigned short)(at + 1) % 14;
        if (at != stores[1 - player]) { pits[at]++; seeds--; }
    }
    return at == stores[player];
}
static short any(const short *pits) {
    for (short i = 0; i < 6; i++) if (pits[i]) return 1;
    return 0;
}
static short play(short seeds) {
    short pits[14], player = 0, lead = 0;
    for (short i = 0; i < 14; i++) pits[i] = seeds;
    pits[6] = pits[13] = 0;
    while (any(pits) && any(pits + 7)) {
        short first = 7 * player, start = first;
        for (short pit = first + 1; pit < first + 6; pit++) if (pits[pit] > pits[start]) start = pit;
        if (!sow(pits, start, player)) player = 1 - player;
    }
    for (short i = 0; i < 7; i++) lead += pits[i] - pits[i + 7];
    return lead;
}
long run(void) {
    long check = 1000;
    for (short seeds = 2; seeds < 8; seeds++) check += seeds * play(seeds);
    return check;
}
