enum { HEIGHT = 10, WIDTH = 16 };
static char picture[HEIGHT][WIDTH];
static short costs[HEIGHT][WIDTH];
static short least(const short *row, short from, short to) {
    short best = from;
    for (short x = from + 1; x < to; x++)
        if (row[x] < row[best]) best = x;
    return best;
}
static short near(const short *row, short x, short width) { return least(row, x ? x - 1 : 0, x + 2 < width ? x + 2 : width); }
static short cheapest_seam(short width) {
    short x, total;
    for (x = 0; x < width; x++) costs[0][x] = picture[0][x];
    for (short y = 1; y < HEIGHT; y++)
        for (x = 0; x < width; x++) costs[y][x] = picture[y][x] + costs[y - 1][near(costs[y - 1], x, width)];
    x = least(costs[HEIGHT - 1], 0, width);
    total = costs[HEIGHT - 1][x];
    for (short y = HEIGHT - 1; y >= 0; y--) {
        for (short at = x; at < width - 1; at++) picture[y][at] = picture[y][at + 1];
        if (y) x = near(costs[y - 1], x, width);
    }
    return total;
}
long run(void) {
    long sum = 0;
    for (short y = 0; y < HEIGHT; y++)
        for (short x = 0; x < WIDTH; x++) picture[y][x] = (unsigned short)(x * x * 7 + y * 13 + x * y * 5) % 31;
    for (short turn = 1; turn < 7; turn++) sum += (short)(cheapest_seam(WIDTH + 1 - turn) * turn);
    return sum;
}
