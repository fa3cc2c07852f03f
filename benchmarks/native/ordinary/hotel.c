typedef struct { short arrives, nights, room; } Booking;
static Booking bookings[150], *order[150];
static short free_from[150];
static short after(const Booking *a, const Booking *b) {
    return a->arrives != b->arrives ? a->arrives > b->arrives : a->nights != b->nights ? a->nights < b->nights : a > b;
}
long run(void) {
    short rooms = 0;
    long check = 0;
    for (unsigned short i = 0; i < 150; i++) {
        order[i] = bookings + i;
        order[i]->arrives = (unsigned short)(i * 67) % 90;
        order[i]->nights = 1 + (unsigned short)(i * 11) % 14;
    }
    for (short gap = 40; gap; gap /= 3)
        for (short i = gap; i < 150; i++) {
            Booking *b = order[i];
            short j = i;
            for (; j >= gap && after(order[j - gap], b); j -= gap) order[j] = order[j - gap];
            order[j] = b;
        }
    for (short i = 0; i < 150; i++) {
        Booking *b = order[i];
        short room = 0;
        while (room < rooms && free_from[room] > b->arrives) room++;
        if (room == rooms) rooms++;
        free_from[b->room = room] = b->arrives + b->nights;
    }
    for (const Booking *b = bookings; b < bookings + 150; b++) check += b->room * b->nights;
    return rooms * 100000L + check;
}
