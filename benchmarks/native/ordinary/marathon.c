typedef struct { short number, age, seconds; } Runner;
static Runner pool[90], *runners[90], *spare[90];
static int before(const Runner *a, const Runner *b) {
    unsigned short one = (unsigned short)a->age / 10, other = (unsigned short)b->age / 10;
    return one != other ? one < other : a->seconds < b->seconds;
}
static void sort(Runner **items, short count) {
    short half = count / 2, left = 0, right = half, out = 0;
    if (count < 2) return;
    sort(items, half);
    sort(items + half, count - half);
    for (short at = 0; at < half; at++) spare[at] = items[at];
    while (left < half) items[out++] = right < count && before(items[right], spare[left]) ? items[right++] : spare[left++];
}
long run(void) {
    unsigned short x = 77;
    short place = 0, group = -1;
    long check = 0;
    for (short at = 0; at < 90; at++) {
        x = (unsigned short)(x * 29 + 11) % 1009;
        pool[at].number = at + 1; pool[at].age = 18 + x % 50; pool[at].seconds = 8000 + x * 9;
        runners[at] = &pool[at];
    }
    sort(runners, 90);
    for (short at = 0; at < 90; at++) {
        short its = (unsigned short)runners[at]->age / 10;
        place = its == group ? place + 1 : 1;
        group = its;
        if (place <= 3) check += (short)(runners[at]->number * place * group);
    }
    return check;
}
