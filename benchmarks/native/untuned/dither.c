enum { WIDTH = 32, HEIGHT = 14 };
static short picture[HEIGHT][WIDTH], rows[HEIGHT];
static void dither(void) {
    for (short y = 0; y < HEIGHT; y++) {
        short bits = 0;
        for (short x = 0; x < WIDTH; x++) {
            short error = picture[y][x];
            if (error >= 128) { error -= 255; bits += x + 1; }
            if (x + 1 < WIDTH) picture[y][x + 1] += error >> 1;
            if (y + 1 < HEIGHT) {
                picture[y + 1][x] += error >> 2;
                if (x) picture[y + 1][x - 1] += error >> 2;
            }
        }
        rows[y] = bits;
    }
}
long run(void) {
    long total = 0;
    for (short y = 0; y < HEIGHT; y++)
        for (short x = 0; x < WIDTH; x++) picture[y][x] = (x * 8 + y * y) & 255;
    dither();
    for (short y = 0; y < HEIGHT; y++) total += (short)(rows[y] * (y + 1));
    return total;
}
