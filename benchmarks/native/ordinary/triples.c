enum { LIMIT = 1500 };
static short counts[LIMIT + 1];
static unsigned short gcd(unsigned short a, unsigned short b) {
    while (b) { unsigned short rest = a % b; a = b; b = rest; }
    return a;
}
long run(void) {
    short best = 0, singles = 0;
    for (short m = 2; m < 28; m++)
        for (short n = 1; n < m; n++)
            if ((m - n) & 1 && gcd(m, n) == 1) {
                short perimeter = 2 * m * (m + n);
                for (short multiple = perimeter; multiple <= LIMIT; multiple += perimeter) counts[multiple]++;
            }
    for (short i = 0; i <= LIMIT; i++) if (counts[i] > counts[best]) best = i;
    for (short i = 0; i <= LIMIT; i++) singles += counts[i] == 1;
    return best * 1000L + singles;
}
