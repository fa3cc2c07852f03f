static struct Diver { short number, points; } divers[10], *order[10];
static void dive(struct Diver *self, const short *marks, short difficulty) {
    short ranked[7];
    for (short next = 0; next < 7; next++) {
        short at = next;
        for (; at && ranked[at - 1] > marks[next]; at--) ranked[at] = ranked[at - 1];
        ranked[at] = marks[next];
    }
    self->points += (short)(ranked[2] + ranked[3] + ranked[4]) * difficulty;
}
long run(void) {
    unsigned short x = 29;
    short marks[7];
    for (short at = 0; at < 10; at++) divers[at].number = at + 1;
    for (short turn = 0; turn < 5; turn++)
        for (struct Diver *diver = divers; diver < divers + 10; diver++) {
            for (short at = 0; at < 7; at++) { x = (unsigned short)(x * 41 + 3) % 787; marks[at] = 8 + x % 13; }
            dive(diver, marks, 20 + 3 * turn);
        }
    for (short next = 0; next < 10; next++) {
        short at = next;
        for (; at && order[at - 1]->points < divers[next].points; at--) order[at] = order[at - 1];
        order[at] = &divers[next];
    }
    return order[0]->points * 1000L + order[1]->number * 20 + order[2]->number;
}
