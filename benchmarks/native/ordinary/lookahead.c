typedef struct { signed char c[4][4]; } Board;
static void play(Board *after, const Board *b, short x, short y, short side) {
    static const signed char dx[] = {1, -1, 0, 0}, dy[] = {0, 0, 1, -1};
    for (short j = 0; j < 4; j++) for (short i = 0; i < 4; i++) after->c[j][i] = b->c[j][i];
    after->c[y][x] = side;
    for (short i = 0; i < 4; i++) {
        short nx = x + dx[i], ny = y + dy[i];
        if (nx >= 0 && nx < 4 && ny >= 0 && ny < 4 && after->c[ny][nx] == -side) after->c[ny][nx] = side;
    }
}
static short value(const Board *b, short side, short depth) {
    char xs[16], ys[16];
    short n = 0, best = -99;
    for (short y = 0; y < 4; y++) for (short x = 0; x < 4; x++) if (!b->c[y][x]) xs[n] = x, ys[n++] = y;
    if (!depth || !n) {
        short sum = 0;
        for (short y = 0; y < 4; y++) for (short x = 0; x < 4; x++) sum += b->c[y][x];
        return side * sum;
    }
    for (short i = 0; i < n; i++) {
        Board after;
        play(&after, b, xs[i], ys[i], side);
        short v = -value(&after, -side, depth - 1);
        if (v > best) best = v;
    }
    return best;
}
static const Board start = {{{1, 0, -1, 0}, {0, -1, 0, 1}, {1, 0, 0, -1}, {0, 1, -1, 0}}};
long run(void) { return 100 + value(&start, 1, 2) * 10 + value(&start, -1, 2); }
