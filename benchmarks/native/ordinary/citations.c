static void sort(char *items, short count) {
    for (short next = 1; next < count; next++) {
        char value = items[next];
        short at = next;
        for (; at && items[at - 1] > value; at--) items[at] = items[at - 1];
        items[at] = value;
    }
}
static short h_index(const char *counts, short length) {
    char ranked[28];
    short found = 0;
    for (short at = 0; at < length; at++) ranked[at] = counts[at];
    sort(ranked, length);
    for (short at = 0; at < length; at++) found += ranked[at] >= length - at;
    return found;
}
long run(void) {
    unsigned short x = 101;
    char indices[20], counts[28];
    short total = 0;
    for (short author = 0; author < 20; author++) {
        for (short at = 0; at < 8 + author; at++) { x = (unsigned short)(x * 39 + 5) % 811; counts[at] = x % 40; }
        indices[author] = h_index(counts, 8 + author);
    }
    sort(indices, 20);
    for (short at = 0; at < 20; at++) total += (at + 1) * indices[at];
    return total;
}
