static short counts[8];
static unsigned short step(unsigned short number) {
    short digits[4];
    unsigned short smallest = 0, largest = 0;
    for (short i = 0; i < 4; i++, number /= 10) {
        short digit = number % 10, at = i;
        for (; at && digits[at - 1] > digit; at--) digits[at] = digits[at - 1];
        digits[at] = digit;
    }
    for (short place = 0; place < 4; place++) { smallest = smallest * 10 + digits[place]; largest = largest * 10 + digits[3 - place]; }
    return largest - smallest;
}
long run(void) {
    long check = 0;
    for (unsigned short start = 1001; start < 3000; start += 53) {
        short steps = 0;
        for (unsigned short number = start; number != 6174 && number; number = step(number)) steps++;
        counts[steps]++;
    }
    for (short steps = 0; steps < 8; steps++) check += (short)(steps * steps * counts[steps]);
    return check;
}
