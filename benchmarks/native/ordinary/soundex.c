static const char *const names[] = {"Robert", "Rupert", "Rubin", "Ashcraft", "Tymczak", "Pfister", "Smith", "Smyth", "Jackson", "Jaxon", "Lee"};
static const char *const groups[] = {"bfpv", "cgjkqsxz", "dt", "l", "mn", "r"};
static char codes[11][16];
static char lower(char c) { return c >= 'A' && c <= 'Z' ? c + 32 : c; }
static short digit(char letter) {
    for (short i = 0; i < 6; i++) for (const char *p = groups[i]; *p; p++) if (*p == letter) return i + 1;
    return 0;
}
static short same(const char *a, const char *b) { for (; *a == *b; a++, b++) if (!*a) return 1; return 0; }
static void soundex(char *code, const char *name) {
    char *out = code;
    short last = digit(*out++ = lower(*name));
    while (*++name) {
        short number = digit(lower(*name));
        if (number && number != last) *out++ = '0' + number;
        last = number;
    }
    while (out < code + 4) *out++ = '0';
    code[4] = 0;
}
long run(void) {
    long pairs = 0;
    for (short round = 0; round < 5; round++) {
        for (short i = 0; i < 11; i++) soundex(codes[i], names[i]);
        for (short i = 0; i < 11; i++) { pairs--; for (short j = 0; j < 11; j++) pairs += same(codes[i], codes[j]); }
    }
    return pairs;
}
