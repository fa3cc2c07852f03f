struct Book { struct Member *borrower; short due; };
struct Member { struct Book *books[3]; short count, fines; };
static struct Book books[25];
static struct Member members[8];
static void borrow(struct Member *self, struct Book *book, short today) {
    if (book->borrower || self->count >= 3) return;
    book->borrower = self; book->due = today + 14;
    self->books[self->count++] = book;
}
static void bring_back(struct Member *self, struct Book *book, short today) {
    short at = 0;
    while (self->books[at] != book) at++;
    self->books[at] = self->books[--self->count];
    book->borrower = 0;
    if (today > book->due) self->fines += (today - book->due) * 5;
}
long run(void) {
    unsigned short x = 31;
    long total = 0;
    for (short today = 0; today < 150; today++)
        for (short visit = 0; visit < 3; visit++) {
            struct Book *book;
            x = (unsigned short)(x * 35 + 1) % 887;
            book = &books[x % 25];
            if (book->borrower) bring_back(book->borrower, book, today); else borrow(&members[x % 8], book, today);
        }
    for (short at = 0; at < 8; at++) total += members[at].fines + members[at].count;
    return total;
}
