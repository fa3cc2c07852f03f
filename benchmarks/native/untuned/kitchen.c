typedef struct { short placed, minutes; } Order;
typedef struct { short pace; Order *order; } Cook;
static Order rail[360], *head = rail, *tail = rail;
static Cook cooks[] = {{1, 0}, {2, 0}, {1, 0}};
static short work(Cook *self, short now) {
    if (!self->order && head < tail) self->order = head++;
    if (self->order && (self->order->minutes -= self->pace) <= 0) {
        short waited = now - self->order->placed;
        self->order = 0;
        return waited;
    }
    return 0;
}
long run(void) {
    unsigned short x = 17;
    long waited = 0;
    for (short now = 0; now < 360; now++) {
        x = (unsigned short)(x * 47 + 11) % 683;
        if (x % 4 == 0) { tail->placed = now; tail++->minutes = 6 + x % 19; }
        for (Cook *cook = cooks; cook < cooks + 3; cook++) waited += work(cook, now);
    }
    return waited * 100 + (tail - head);
}
