enum { RESISTOR, SERIES, PARALLEL };
typedef struct Part { short kind, ohms; const struct Part *first, *second; } Part;
static Part pool[100], *next = pool;
static const Part *make(short kind, short ohms, const Part *first, const Part *second) {
    next->kind = kind; next->ohms = ohms; next->first = first; next->second = second;
    return next++;
}
static short resistance(const Part *self) {
    short one, other;
    if (self->kind == RESISTOR) return self->ohms;
    one = resistance(self->first); other = resistance(self->second);
    return self->kind == SERIES ? one + other : (long)one * other / (short)(one + other);
}
long run(void) {
    const Part *network = make(RESISTOR, 100, 0, 0);
    long total = 0;
    for (short rung = 0; rung < 24; rung++) {
        const Part *branch = make(PARALLEL, 0, make(RESISTOR, 220 + 10 * rung, 0, 0), network);
        network = make(SERIES, 0, make(RESISTOR, 10 + rung, 0, 0), branch);
        total += resistance(network);
    }
    return total;
}
