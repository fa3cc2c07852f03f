#define W 20
#define H 6
static char text[200];
static short rx[5], ry[5];
static char *put(char *p, const char *s) { while (*s) *p++ = *s++; return p; }
static short frame(short tick, short sx, short sy) {
    char *p = put(text, "Score ");
    unsigned short n = tick * 15;
    for (short i = 4; i >= 0; i--) { p[i] = n || i == 4 ? '0' + n % 10 : ' '; n /= 10; }
    p = put(p + 5, "  Lives ");
    for (short i = 3 - tick / 8; i > 0; i--) *p++ = '*';
    for (short y = 0; y < H; y++) {
        *p++ = '\n';
        for (short x = 0; x < W; x++) {
            char c = '.';
            if (x == sx && y == sy) c = '>';
            else for (short i = 0; i < 5; i++) if (rx[i] == x && ry[i] == y) { c = 'o'; break; }
            *p++ = c;
        }
    }
    return p - text;
}
long run(void) {
    long check = 0;
    for (unsigned short n = 0; n < 5; n++) rx[n] = n * 7 % W, ry[n] = n % H;
    for (unsigned short tick = 0; tick < 12; tick++) {
        for (short i = 0; i < 5; i++) rx[i] = rx[i] ? rx[i] - 1 : W - 1;
        short length = frame(tick, 2, tick % H), count = 0, at = 0;
        for (short i = 0; i < length; i++) count += text[i] == 'o';
        while (text[at] != '>') at++;
        check += length + count * tick + at;
    }
    return check;
}
