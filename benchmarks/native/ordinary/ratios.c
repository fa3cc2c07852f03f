typedef struct { long top, bottom; } Fraction;
static Fraction make(unsigned long top, unsigned long bottom) {
    unsigned long a = top, b = bottom;
    while (b) { unsigned long rest = a % b; a = b; b = rest; }
    return (Fraction){top / a, bottom / a};
}
long run(void) {
    long check = 0;
    for (unsigned short first = 1; first < 31; first++) {
        Fraction total = make(0, 1);
        for (unsigned short bottom = 2; bottom < 11; bottom++) {
            Fraction part = make(first % bottom, bottom);
            total = make(total.top * part.bottom + part.top * total.bottom, total.bottom * part.bottom);
        }
        check += total.top + total.bottom;
    }
    return check;
}
