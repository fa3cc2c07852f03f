typedef struct { short start, end; } Span;
static short merged(Span *bookings, Span *spans) {
    short size = 0;
    for (short i = 1; i < 30; i++) {
        Span span = bookings[i];
        short j = i;
        for (; j && (bookings[j - 1].start != span.start ? bookings[j - 1].start > span.start : bookings[j - 1].end > span.end); j--) bookings[j] = bookings[j - 1];
        bookings[j] = span;
    }
    for (short i = 0; i < 30; i++)
        if (!size || bookings[i].start > spans[size - 1].end) spans[size++] = bookings[i];
        else if (bookings[i].end > spans[size - 1].end) spans[size - 1].end = bookings[i].end;
    return size;
}
long run(void) {
    unsigned short x = 14;
    long check = 0;
    for (short day = 0; day < 8; day++) {
        Span bookings[30], spans[30];
        for (short i = 0; i < 30; i++) { x = (unsigned short)(x * 35u + 9) % 1811; bookings[i] = (Span){x % 1400, x % 1400 + 5 + x % 47}; }
        short size = merged(bookings, spans), most = 0;
        for (short i = 1; i < size; i++) if (spans[i].start - spans[i - 1].end > most) most = spans[i].start - spans[i - 1].end;
        check += size * 1000 + most;
    }
    return check;
}
