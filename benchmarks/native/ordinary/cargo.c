typedef struct { short weight, fee, key; } Parcel;
static Parcel parcels[40], *order[40];
static short takings(short room) {
    short total = 0;
    for (short next = 0; next < 40; next++) {
        Parcel *parcel = &parcels[next];
        short at = next;
        parcel->key = (unsigned short)(parcel->fee * 16) / (unsigned short)parcel->weight;
        for (; at && order[at - 1]->key < parcel->key; at--) order[at] = order[at - 1];
        order[at] = parcel;
    }
    for (short at = 0; at < 40; at++)
        if (order[at]->weight <= room) { room -= order[at]->weight; total += order[at]->fee; }
    return total;
}
long run(void) {
    unsigned short x = 7;
    long total = 0;
    for (short day = 0; day < 4; day++) {
        for (short at = 0; at < 40; at++) {
            x = (unsigned short)(x * 27 + 13) % 1181;
            parcels[at].weight = 1 + x % 30; parcels[at].fee = 5 + x / 12;
        }
        total += takings(150 + 40 * day);
    }
    return total;
}
