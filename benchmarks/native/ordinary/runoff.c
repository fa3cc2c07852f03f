static char ballots[105][6];
static short winner(short count) {
    char standing[6];
    short left = 6;
    for (short i = 0; i < 6; i++) standing[i] = i;
    for (;;) {
        short votes[6], best = 0, worst = 0;
        for (short i = 0; i < 6; i++) votes[i] = 0;
        for (short b = 0; b < count; b++)
            for (const char *choice = ballots[b];; choice++) {
                short at = 0;
                while (at < left && standing[at] != *choice) at++;
                if (at < left) { votes[(short)*choice]++; break; }
            }
        for (short i = 1; i < 6; i++) if (votes[i] > votes[best]) best = i;
        if (votes[best] * 2 > count) return best;
        for (short i = 1; i < left; i++) if (votes[(short)standing[i]] < votes[(short)standing[worst]]) worst = i;
        for (left--; worst < left; worst++) standing[worst] = standing[worst + 1];
    }
}
long run(void) {
    unsigned short x = 11;
    short count = 0;
    long check = 0;
    for (short day = 0; day < 3; day++) {
        for (short n = 0; n < 35; n++) {
            char *ballot = ballots[count++];
            for (short i = 0; i < 6; i++) ballot[i] = i;
            for (short i = 0; i < 5; i++) {
                x = (unsigned short)(x * 85u + 31) % 509;
                short j = i + x % (unsigned short)(6 - i);
                char kept = ballot[i];
                ballot[i] = ballot[j];
                ballot[j] = kept;
            }
        }
        check = check * 10 + winner(count) + 1;
    }
    return check;
}
