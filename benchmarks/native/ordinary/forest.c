enum { EMPTY, TREE, FIRE, WIDTH = 20, HEIGHT = 12 };
static char lands[2][HEIGHT][WIDTH];
static const signed char steps[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
static short is_burning_near(char (*land)[WIDTH], short x, short y) {
    for (short i = 0; i < 4; i++) {
        short u = x + steps[i][0], v = y + steps[i][1];
        if (u >= 0 && u < WIDTH && v >= 0 && v < HEIGHT && land[v][u] == FIRE) return 1;
    }
    return 0;
}
long run(void) {
    char (*land)[WIDTH] = lands[0], (*after)[WIDTH] = lands[1], (*spare)[WIDTH];
    short burnt = 0, trees = 0;
    for (unsigned short y = 0; y < HEIGHT; y++)
        for (unsigned short x = 0; x < WIDTH; x++) land[y][x] = (unsigned short)(x * 7 + y * y) % 5 ? TREE : EMPTY;
    land[6][9] = FIRE;
    for (short year = 0; year < 14; year++) {
        for (short y = 0; y < HEIGHT; y++)
            for (short x = 0; x < WIDTH; x++)
                if (land[y][x] == FIRE) { burnt++; after[y][x] = EMPTY; }
                else if (land[y][x] == TREE) after[y][x] = is_burning_near(land, x, y) ? FIRE : TREE;
                else after[y][x] = (x + y + year) & 7 ? EMPTY : TREE;
        spare = land; land = after; after = spare;
    }
    for (short y = 0; y < HEIGHT; y++) for (short x = 0; x < WIDTH; x++) trees += land[y][x] == TREE;
    return burnt * 1000L + trees;
}
