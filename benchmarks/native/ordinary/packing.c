typedef struct { short room, parcels; } Van;
static short pack(short *weights, short size, short limit, Van *vans) {
    short count = 0;
    for (short i = 1; i < size; i++) {
        short weight = weights[i], j = i;
        for (; j && weights[j - 1] < weight; j--) weights[j] = weights[j - 1];
        weights[j] = weight;
    }
    for (short i = 0; i < size; i++) {
        Van *van = vans;
        while (van < vans + count && van->room < weights[i]) van++;
        if (van == vans + count) { *van = (Van){limit, 0}; count++; }
        van->room -= weights[i];
        van->parcels++;
    }
    return count;
}
long run(void) {
    unsigned short x = 21;
    long check = 0;
    for (short day = 0; day < 6; day++) {
        short weights[50], most = 0;
        Van vans[50];
        for (short i = 0; i < 45 + day; i++) { x = (unsigned short)(x * 53u + 3) % 1201; weights[i] = 5 + x % 60; }
        short count = pack(weights, 45 + day, 100, vans);
        for (short i = 0; i < count; i++) { check += 100 + vans[i].room; if (vans[i].parcels > most) most = vans[i].parcels; }
        check += most;
    }
    return check;
}
