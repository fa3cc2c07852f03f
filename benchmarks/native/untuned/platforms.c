typedef struct { short time, change; } Event;
static Event trains[45], events[90], spare[45];
static void sort(Event *items, short count) {
    short half = count / 2, left = 0, right = half, out = 0;
    if (count < 2) return;
    sort(items, half);
    sort(items + half, count - half);
    for (short at = 0; at < half; at++) spare[at] = items[at];
    while (left < half) {
        Event *a = items + right, *b = spare + left;
        if (right < count && (a->time < b->time || (a->time == b->time && a->change < b->change))) { items[out++] = *a; right++; }
        else { items[out++] = *b; left++; }
    }
}
static short platforms(short count) {
    short most = 0, now = 0;
    Event *next = events;
    for (short at = 0; at < count; at++) {
        next->time = trains[at].time; next++->change = 1;
        next->time = trains[at].time + trains[at].change; next++->change = -1;
    }
    sort(events, 2 * count);
    for (Event *event = events; event < next; event++)
        if ((now += event->change) > most) most = now;
    return most;
}
long run(void) {
    unsigned short x = 61;
    short check = 0;
    for (short day = 0; day < 3; day++) {
        for (short at = 0; at < 25 + 10 * day; at++) {
            x = (unsigned short)(x * 19 + 23) % 1433;
            trains[at].time = x; trains[at].change = 10 + x % 90;
        }
        check = check * 20 + platforms(25 + 10 * day);
    }
    return check;
}
