typedef struct { const char *artist; short seconds, stars; } Song;
static const char *const artists[] = {"Tin Owls", "Blue Static", "The Ferns", "Moth Lamp", "Blue Harbour", "Old Engine"};
static Song library[48], *songs[48];
static short by_length(const Song *a, const Song *b) { return a->seconds - b->seconds; }
static short by_artist(const Song *a, const Song *b) {
    const char *p = a->artist, *q = b->artist;
    for (; *p && *p == *q; p++, q++) {}
    return *p - *q;
}
static short by_stars(const Song *a, const Song *b) { return a->stars != b->stars ? b->stars - a->stars : a->seconds - b->seconds; }
static void sort(short (*order)(const Song *, const Song *)) {
    for (short i = 1; i < 48; i++) {
        Song *song = songs[i];
        short j = i;
        for (; j && order(songs[j - 1], song) > 0; j--) songs[j] = songs[j - 1];
        songs[j] = song;
    }
}
static short tape(void) {
    unsigned short left = 2700, stars = 0;
    for (short i = 0; i < 48; i++) if (songs[i]->seconds <= left) { left -= songs[i]->seconds; stars += songs[i]->stars; }
    return stars * 10 + left % 10;
}
long run(void) {
    unsigned short x = 8;
    long check;
    for (short i = 0; i < 48; i++) {
        x = (unsigned short)(x * 59u + 31) % 1093;
        library[i] = (Song){artists[x % 6], 120 + x % 240, 1 + x % 5};
        songs[i] = library + i;
    }
    sort(by_length);
    check = tape();
    sort(by_artist);
    check = check * 100 + tape();
    sort(by_stars);
    return check * 100 + tape();
}
