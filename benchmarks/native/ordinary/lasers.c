enum { HEIGHT = 8, WIDTH = 10 };
static const char *const room[] = {"..a....b..", "b...a.....", "..b....a.a", ".a...b....", "....a...b.", "b.a....b..", "...b.a....", ".b......a."};
static short path_length(short x, short y, short dx, short dy) {
    short steps = 0;
    for (; y >= 0 && y < HEIGHT && x >= 0 && x < WIDTH; x += dx, y += dy, steps++) {
        char mirror = room[y][x];
        short other = dx;
        if (mirror == 'a') { dx = -dy; dy = -other; }
        else if (mirror == 'b') { dx = dy; dy = other; }
    }
    return steps;
}
long run(void) {
    short lengths[HEIGHT + WIDTH], most = 0;
    long total = 0;
    for (short y = 0; y < HEIGHT; y++) lengths[y] = path_length(0, y, 1, 0) + path_length(WIDTH - 1, y, -1, 0);
    for (short x = 0; x < WIDTH; x++) lengths[HEIGHT + x] = path_length(x, 0, 0, 1) + path_length(x, HEIGHT - 1, 0, -1);
    for (short i = 0; i < HEIGHT + WIDTH; i++) { total += lengths[i]; if (lengths[i] > most) most = lengths[i]; }
    return total * 100 + most;
}
