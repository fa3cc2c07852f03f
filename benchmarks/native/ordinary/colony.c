typedef struct { short x, y, count; char alive; } Slot;
static Slot table[256];
static short xs[128], ys[128];
static Slot *used[256];
static short taken;
static Slot *slot(short x, short y) {
    unsigned char at = x * 17 + y;
    while (table[at].count + table[at].alive && (table[at].x != x || table[at].y != y)) at++;
    Slot *s = &table[at];
    if (!(s->count + s->alive)) s->x = x, s->y = y, used[taken++] = s;
    return s;
}
long run(void) {
    short n = 5;
    long sum = 0;
    xs[0] = 11; ys[0] = 10; xs[1] = 12; ys[1] = 10; xs[2] = 10; ys[2] = 11; xs[3] = 11; ys[3] = 11; xs[4] = 11; ys[4] = 12;
    for (short t = 0; t < 20; t++) {
        taken = 0;
        for (short i = 0; i < n; i++) {
            slot(xs[i], ys[i])->alive = 1;
            for (short dx = -1; dx < 2; dx++) for (short dy = -1; dy < 2; dy++) if (dx || dy) slot(xs[i] + dx, ys[i] + dy)->count++;
        }
        n = 0;
        for (short i = 0; i < taken; i++) {
            Slot *s = used[i];
            if (s->count == 3 || (s->count == 2 && s->alive)) xs[n] = s->x, ys[n++] = s->y;
            s->count = s->alive = 0;
        }
    }
    for (short i = 0; i < n; i++) sum += xs[i] * 31 + ys[i];
    return sum;
}
