static short ways[121];
long run(void) {
    short doubles[21], throws[63];
    short count = 0;
    long total = 0;
    for (short n = 0; n < 21; n++) doubles[n] = n < 20 ? 2 * n + 2 : 50;
    for (; count < 2; count++) throws[count] = 25 * count;
    for (short n = 0; n < 21; n++) throws[count++] = doubles[n];
    for (short n = 1; n < 21; n++) { throws[count++] = n; throws[count++] = 3 * n; }
    for (short first = 0; first < count; first++)
        for (short second = first; second < count; second++) ways[(short)(throws[first] + throws[second])]++;
    for (unsigned short score = 2; score < 171; score += 3) {
        short found = 0;
        for (short n = 0; n < 21; n++) {
            unsigned short rest = score - doubles[n];
            if (rest <= 120) found += ways[rest];
        }
        total += (long)found * (short)(score % 7);
    }
    return total;
}
