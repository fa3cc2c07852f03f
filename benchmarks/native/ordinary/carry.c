static short times(const char *first, short rows, const char *second, short columns, char *digits) {
    short size = rows + columns;
    for (short i = 0; i < size; i++) digits[i] = 0;
    for (short i = 0; i < rows; i++) {
        unsigned short carry = 0;
        for (short j = 0; j < columns; j++) {
            unsigned short total = digits[i + j] + first[i] * second[j] + carry;
            digits[i + j] = total % 10;
            carry = total / 10;
        }
        digits[i + columns] = carry;
    }
    while (!digits[size - 1]) size--;
    return size;
}
static char numbers[2][64] = {{7}};
long run(void) {
    short size = 1;
    long check = 0;
    for (short n = 0; n < 6; n++) size = times(numbers[n & 1], size, numbers[n & 1], size, numbers[~n & 1]);
    for (short place = 0; place < size; place++) check += place * numbers[0][place];
    return check;
}
