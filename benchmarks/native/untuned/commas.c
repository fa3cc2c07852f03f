static char text[11];
static void with_commas(long amount) {
    short at = 11, in_group = 0;
    do {
        if (in_group++ == 3) { text[--at] = ','; in_group = 1; }
        text[--at] = '0' + amount % 10;
    } while (amount /= 10);
    while (at) text[--at] = ' ';
}
long run(void) {
    unsigned short check = 0;
    long amount = 7;
    for (short turn = 0; turn < 44; turn++) {
        amount += amount < 50000000 ? amount / 2 + 1 : -((amount + 2) / 3);
        with_commas(amount);
        for (short at = 0; at < 11; at++) check = (unsigned short)(check * 3 + text[at]) % 10007;
    }
    return check;
}
