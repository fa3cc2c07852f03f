static const char *const titles[] = {"Atlas", "Poems", "Birds", "Knots", "Bread", "Rivers", "Stars", "Boats", "Plays", "Stones"};
typedef struct { const char *title; short height, width; } Book;
static Book books[36];
static short is_before(const Book *a, const Book *b) {
    const char *s = a->title, *t = b->title;
    if (a->height != b->height) return a->height > b->height;
    while (*s && *s == *t) s++, t++;
    return *s < *t;
}
static short shelves_needed(short room) {
    const Book *order[36];
    short used = 0, total = 0, tallest = 0;
    for (short i = 0; i < 36; i++) {
        short at = i;
        for (; at && is_before(books + i, order[at - 1]); at--) order[at] = order[at - 1];
        order[at] = books + i;
    }
    for (short i = 0; i < 36; i++) {
        if (used + order[i]->width > room) { total += tallest; used = tallest = 0; }
        used += order[i]->width;
        if (order[i]->height > tallest) tallest = order[i]->height;
    }
    return total + tallest;
}
long run(void) {
    long check = 0;
    for (unsigned short n = 0; n < 36; n++) {
        books[n].title = titles[(unsigned short)(n * 7u) % 10];
        books[n].height = 18 + (unsigned short)(n * 5u) % 9;
        books[n].width = 2 + n % 4;
    }
    for (short room = 10; room < 30; room += 5) check += room * shelves_needed(room);
    return check;
}
