typedef struct { char pegs[4]; } Code;
static Code left[256];
static short count(const Code *code, char colour) {
    short n = 0;
    for (short i = 0; i < 4; i++) n += code->pegs[i] == colour;
    return n;
}
static short answer(const Code *code, const Code *guess) {
    short exact = 0, common = 0;
    for (short i = 0; i < 4; i++) exact += code->pegs[i] == guess->pegs[i];
    for (char colour = 0; colour < 4; colour++) {
        short a = count(code, colour), b = count(guess, colour);
        common += a < b ? a : b;
    }
    return exact * 8 + common - exact;
}
static short solve(Code secret) {
    short size = 256, tries = 1, heard;
    for (short n = 0; n < 256; n++) left[n] = (Code){{n >> 6, n >> 4 & 3, n >> 2 & 3, n & 3}};
    for (; (heard = answer(&secret, left)) != 32; tries++) {
        Code guess = left[0];
        short kept = 0;
        for (short i = 0; i < size; i++) if (answer(left + i, &guess) == heard) left[kept++] = left[i];
        size = kept;
    }
    return tries;
}
long run(void) { return solve((Code){{3, 1, 2, 2}}) * 10 + solve((Code){{2, 0, 3, 1}}); }
