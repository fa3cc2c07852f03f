static short score(const short *hand) {
    short points = 0, at[5];
    for (short a = 0; a < 5; a++) for (short b = a + 1; b < 5; b++) if (hand[a] == hand[b]) points += 2;
    for (short size = 2; size < 6; size++) {
        for (short i = 0; i < size; i++) at[i] = i;
        for (;;) {
            short sum = 0, i;
            for (i = 0; i < size; i++) sum += hand[at[i]] < 10 ? hand[at[i]] : 10;
            if (sum == 15) points += 2;
            for (i = size - 1; i >= 0 && at[i] == i + 5 - size; i--) ;
            if (i < 0) break;
            for (at[i++]++; i < size; i++) at[i] = at[i - 1] + 1;
        }
    }
    return points;
}
long run(void) {
    unsigned short x = 4;
    short hand[5];
    long total = 0;
    for (short n = 0; n < 20; n++) {
        for (short i = 0; i < 5; i++) x = (unsigned short)(x * 61 + 17) % 997, hand[i] = x % 13 + 1;
        total += score(hand);
    }
    return total;
}
