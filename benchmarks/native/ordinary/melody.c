static char tunes[4][24];
static void intervals(const char *notes, signed char *out) {
    for (short at = 0; at < 23; at++) out[at] = notes[at + 1] - notes[at];
}
static short longest_shared(const signed char *one, const signed char *other) {
    char rows[2][24], *previous = rows[0], *current = rows[1], best = 0;
    for (short at = 0; at < 24; at++) previous[at] = 0;
    for (short step = 0; step < 23; step++) {
        char *spare = previous;
        current[0] = 0;
        for (short at = 0; at < 23; at++) current[at + 1] = one[step] == other[at] ? previous[at] + 1 : 0;
        for (short at = 0; at < 24; at++)
            if (current[at] > best) best = current[at];
        previous = current; current = spare;
    }
    return best;
}
long run(void) {
    signed char one[23], other[23];
    long total = 0;
    for (short k = 1; k < 5; k++)
        for (short n = 0; n < 24; n++) tunes[k - 1][n] = 60 + (unsigned short)((unsigned short)(n * n * k + n) % 7) % 5 + k;
    for (short first = 0; first < 4; first++)
        for (short second = 0; second < first; second++) {
            intervals(tunes[first], one); intervals(tunes[second], other);
            total = total * 3 + longest_shared(one, other);
        }
    return total;
}
