typedef struct State { char t[6]; short moves; struct State *chain; } State;
static State queue[361], *buckets[256];
static const signed char next_to[6][4] = {{1,3,-1},{0,2,4,-1},{1,5,-1},{0,4,-1},{1,3,5,-1},{2,4,-1}};
static short same(const char *a, const char *b) { for (short i = 0; i < 6; i++) if (a[i] != b[i]) return 0; return 1; }
static short add(State *s) {
    unsigned short h = 0;
    for (short i = 0; i < 6; i++) h = h * 7 + s->t[i];
    State **b = &buckets[h & 255];
    for (State *o = *b; o; o = o->chain) if (same(o->t, s->t)) return 0;
    s->chain = *b; *b = s;
    return 1;
}
long run(void) {
    State *head = queue, *tail = queue;
    short seen = 1;
    for (short i = 0; i < 6; i++) tail->t[i] = "\3\2\4\1\5"[i];
    add(tail++);
    for (; head < tail; head++) {
        if (same(head->t, "\1\2\3\4\5")) return head->moves * 1000L + seen;
        short gap = 0;
        while (head->t[gap]) gap++;
        for (const signed char *o = next_to[gap]; *o >= 0; o++) {
            for (short i = 0; i < 6; i++) tail->t[i] = head->t[i];
            tail->t[gap] = tail->t[*o]; tail->t[*o] = 0;
            tail->moves = head->moves + 1;
            if (add(tail)) tail++, seen++;
        }
    }
    return -1;
}
