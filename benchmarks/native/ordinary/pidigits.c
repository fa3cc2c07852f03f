enum { COUNT = 28, SIZE = COUNT * 10 / 3 + 1 };
static unsigned short cells[SIZE];
long run(void) {
    unsigned long check = 0;
    for (short i = 0; i < SIZE; i++) cells[i] = 2;
    for (short n = 0; n < COUNT; n++) {
        unsigned short carry = 0, total;
        for (unsigned short i = SIZE - 1; i; i--) {
            unsigned short base = 2 * i + 1;
            total = cells[i] * 10 + carry;
            cells[i] = total % base;
            carry = total / base * i;
        }
        total = cells[0] * 10 + carry;
        cells[0] = total % 10;
        check = (check * 10 + total / 10) % 1000003;
    }
    return check;
}
