enum { PRIME = 97 };
static unsigned short rows[2][34];
static void multiply(const unsigned short *one, short length, const unsigned short *other, unsigned short *product) {
    for (short at = 0; at < length + 2; at++) product[at] = 0;
    for (short i = 0; i < length; i++)
        for (short j = 0; j < 3; j++) product[i + j] = (unsigned short)(product[i + j] + one[i] * other[j]) % PRIME;
}
static short value_at(const unsigned short *polynomial, short length, unsigned short x) {
    unsigned short value = 0;
    while (length--) value = (unsigned short)(value * x + polynomial[length]) % PRIME;
    return value;
}
long run(void) {
    unsigned short *polynomial = rows[0], *spare = rows[1], factor[3] = {0, 3, 1};
    short length = 1, total = 0;
    polynomial[0] = 1;
    for (short root = 2; root < 18; root++, length += 2) {
        unsigned short *product = spare;
        factor[0] = root;
        multiply(polynomial, length, factor, product);
        spare = polynomial; polynomial = product;
    }
    for (short x = 0; x < 12; x++) total += value_at(polynomial, length, x);
    return total;
}
