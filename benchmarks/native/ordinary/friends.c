enum { PEOPLE = 120 };
static short leader[PEOPLE], size[PEOPLE];
static short find(short person) {
    while (leader[person] != person) person = leader[person] = leader[leader[person]];
    return person;
}
static void join(short a, short b) {
    a = find(a);
    b = find(b);
    if (a == b) return;
    if (size[a] < size[b]) { short other = a; a = b; b = other; }
    leader[b] = a;
    size[a] += size[b];
}
long run(void) {
    unsigned short x = 10;
    long check = 0;
    for (short i = 0; i < PEOPLE; i++) { leader[i] = i; size[i] = 1; }
    for (short party = 0; party < 10; party++) {
        char leads[PEOPLE];
        short count = 0, most = 0;
        for (short i = 0; i < 12; i++) { x = (unsigned short)(x * 55u + 21) % 1187; join(x % PEOPLE, x / 10); }
        for (short i = 0; i < PEOPLE; i++) leads[i] = 0;
        for (short i = 0; i < PEOPLE; i++) { char *mark = leads + find(i); if (!*mark) { *mark = 1; count++; } }
        for (short i = 0; i < PEOPLE; i++) if (size[i] > most) most = size[i];
        check += count * most;
    }
    return check;
}
