#define K 5
typedef struct { char p[3]; } Code;
static Code codes[125];
static short count(const char *c, char colour) { return (c[0] == colour) + (c[1] == colour) + (c[2] == colour); }
static short score(const char *g, const char *c) {
    short black = 0, common = 0;
    for (short i = 0; i < 3; i++) black += g[i] == c[i];
    for (char k = 0; k < K; k++) { short a = count(g, k), b = count(c, k); common += a < b ? a : b; }
    return black * 8 + common - black;
}
static short solve(const char *secret) {
    short n = 0, turns = 1;
    for (char a = 0; a < K; a++) for (char b = 0; b < K; b++) for (char c = 0; c < K; c++, n++)
        codes[n].p[0] = a, codes[n].p[1] = b, codes[n].p[2] = c;
    while (codes[0].p[0] != secret[0] || codes[0].p[1] != secret[1] || codes[0].p[2] != secret[2]) {
        char guess[3];
        for (short i = 0; i < 3; i++) guess[i] = codes[0].p[i];
        short answer = score(guess, secret), kept = 0;
        for (short i = 0; i < n; i++)
            if (score(guess, codes[i].p) == answer) { for (short j = 0; j < 3; j++) codes[kept].p[j] = codes[i].p[j]; kept++; }
        n = kept;
        turns++;
    }
    return turns;
}
long run(void) { short first = solve("\4\2\3"); return first * 100 + solve("\1\4\1"); }
