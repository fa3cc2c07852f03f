static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
static const char message[] = "Meet me by the old mill at half past nine, and bring the map and a lantern.";
static short encode(const char *text, short size, char *out) {
    short length = 0;
    for (short at = 0; at < size; at += 3) {
        short count = size - at < 3 ? size - at : 3;
        long bits = 0;
        for (short i = 0; i < 3; i++) bits = bits << 8 | (i < count ? text[at + i] : 0);
        for (short place = 0; place < 4; place++) out[length++] = place <= count ? digits[bits >> (18 - 6 * place) & 63] : '=';
    }
    out[length] = 0;
    return length;
}
static void decode(const char *code, char *out) {
    for (short bits = 0, count = 0; *code && *code != '='; code++) {
        const char *digit = digits;
        while (*digit != *code) digit++;
        bits = (bits << 6 | (short)(digit - digits)) & 0xfff;
        if ((count += 6) >= 8) *out++ = bits >> (count -= 8) & 127;
    }
    *out = 0;
}
static short same(const char *a, const char *b) { for (; *a && *a == *b; a++, b++) {} return *a == *b; }
long run(void) {
    long check = 0;
    for (short start = 0; start < 10; start++) {
        char code[104], text[80];
        check += encode(message + start, sizeof message - 1 - start, code);
        decode(code, text);
        check += code[5] + same(text, message + start) * 1000;
    }
    return check;
}
