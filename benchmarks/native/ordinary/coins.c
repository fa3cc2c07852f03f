static const short coins[] = {1, 2, 5, 10, 20, 50};
static short memo[61][8], known[200];
static short ways(short amount, short kinds) {
    if (!amount) return 1;
    if (amount < 0 || !kinds) return 0;
    short *m = &memo[amount][kinds];
    if (!*m) *m = 1 + ways(amount, kinds - 1) + ways(amount - coins[kinds - 1], kinds);
    return *m - 1;
}
static short steps(short n) {
    if (n > 1 && !known[n]) known[n] = 1 + steps(n & 1 ? 3 * n + 1 : n >> 1);
    return known[n];
}
long run(void) {
    long sum = ways(60, 6);
    for (short n = 1; n < 27; n++) sum += steps(n);
    return sum;
}
