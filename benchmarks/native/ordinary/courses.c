static struct { short count, items[3]; } needs[40];
static struct { short count, items[39]; } opens[40];
static short plan(short *order) {
    short waiting[40], head = 0, tail = 0;
    for (short course = 0; course < 40; course++) { opens[course].count = 0; waiting[course] = needs[course].count; }
    for (short course = 0; course < 40; course++)
        for (short i = 0; i < needs[course].count; i++) {
            short other = needs[course].items[i];
            opens[other].items[opens[other].count++] = course;
        }
    for (short course = 0; course < 40; course++) if (!waiting[course]) order[tail++] = course;
    while (head < tail) {
        short course = order[head++];
        for (short i = 0; i < opens[course].count; i++) {
            short later = opens[course].items[i];
            if (!--waiting[later]) order[tail++] = later;
        }
    }
    return tail;
}
long run(void) {
    unsigned short x = 3;
    long check = 0;
    for (short year = 0; year < 8; year++) {
        short order[40];
        for (unsigned short course = 1; course < 40; course++) {
            short count = 0;
            for (short n = 0; n < 3; n++) {
                short i = 0;
                x = (unsigned short)(x * 43u + 5) % 1499;
                if (x % 4 == 0) continue;
                while (i < count && needs[course].items[i] != x % course) i++;
                if (i == count) needs[course].items[count++] = x % course;
            }
            needs[course].count = count;
        }
        short count = plan(order);
        for (short place = 0; place < count; place++) check += place * order[place];
    }
    return check;
}
