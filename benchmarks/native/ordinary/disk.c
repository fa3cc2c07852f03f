static short gap(short a, short b) { return a > b ? a - b : b - a; }
static void sort(short *items, short size, short is_falling) {
    for (short i = 1; i < size; i++) {
        short item = items[i], j = i;
        for (; j && (is_falling ? items[j - 1] < item : items[j - 1] > item); j--) items[j] = items[j - 1];
        items[j] = item;
    }
}
static short sweeping(short head, const short *tracks) {
    short order[24], above = 0, size, travel = 0;
    for (short i = 0; i < 24; i++) if (tracks[i] >= head) order[above++] = tracks[i];
    size = above;
    for (short i = 0; i < 24; i++) if (tracks[i] < head) order[size++] = tracks[i];
    sort(order, above, 0);
    sort(order + above, 24 - above, 1);
    for (short i = 0; i < 24; i++) { travel += gap(order[i], head); head = order[i]; }
    return travel;
}
static short nearest_first(short head, const short *tracks) {
    short waiting[24], travel = 0;
    for (short i = 0; i < 24; i++) waiting[i] = tracks[i];
    for (short size = 24; size; size--) {
        short best = 0, least = gap(waiting[0], head);
        for (short i = 1; i < size; i++) if (gap(waiting[i], head) < least) least = gap(waiting[best = i], head);
        travel += least;
        head = waiting[best];
        for (short i = best + 1; i < size; i++) waiting[i - 1] = waiting[i];
    }
    return travel;
}
long run(void) {
    unsigned short x = 17;
    long check = 0;
    for (short trial = 0; trial < 8; trial++) {
        short tracks[24];
        for (short i = 0; i < 24; i++) { x = (unsigned short)(x * 39u + 23) % 1613; tracks[i] = x % 200; }
        check += sweeping(20 * trial, tracks) * 3 + nearest_first(20 * trial, tracks);
    }
    return check;
}
