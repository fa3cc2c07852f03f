static short counts[301], last[301];
static long total(const short *values, short kinds) {
    long check = 0;
    for (short amount = 1; amount <= 300; amount++) { counts[amount] = 300; last[amount] = 0; }
    for (short amount = 1; amount <= 300; amount++)
        for (short i = 0; i < kinds; i++)
            if (values[i] <= amount && counts[amount - values[i]] + 1 < counts[amount]) {
                counts[amount] = counts[amount - values[i]] + 1;
                last[amount] = values[i];
            }
    for (short first = 1; first < 301; first += 3)
        for (short amount = first; amount; amount -= last[amount]) check += (unsigned short)last[amount] % 7;
    return check;
}
long run(void) {
    static const short old[] = {1, 4, 9, 23, 60}, new[] = {1, 5, 12, 19, 48, 85};
    return total(old, 5) + total(new, 6);
}
