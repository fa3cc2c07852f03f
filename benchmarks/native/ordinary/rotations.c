typedef struct { short w, h; char c[4][4]; } Piece;
static const char field[8][8] = {{1,0,0,0,0,1,0,0},{0,1,0,0,0,0,1,0},{0,0,1,0,0,0,0,1},{0,0,0,1,0,0,0,0},
    {0,0,0,0,1,0,0,0},{1,0,0,0,0,1,0,0},{0,1,0,0,0,0,1,0},{0,0,1,0,0,0,0,1}};
static const Piece pieces[] = {{3, 2, {{1,1,1},{0,1,0}}}, {3, 2, {{1,1,0},{0,1,1}}}, {3, 2, {{1,0,0},{1,1,1}}}};
static Piece turned[2];
static short fits(const Piece *p, short left, short top) {
    for (short y = 0; y < p->h; y++) for (short x = 0; x < p->w; x++) if (p->c[y][x] && field[top + y][left + x]) return 0;
    return 1;
}
long run(void) {
    long count = 0;
    for (short n = 0; n < 3; n++) {
        const Piece *p = &pieces[n];
        for (short t = 0; t < 4; t++) {
            Piece *q = &turned[t & 1];
            q->w = p->h; q->h = p->w;
            for (short y = 0; y < q->h; y++) for (short x = 0; x < q->w; x++) q->c[y][x] = p->c[p->h - 1 - x][y];
            p = q;
            for (short top = 0; top < 9 - p->h; top++) for (short left = 0; left < 9 - p->w; left++) count += fits(p, left, top);
        }
    }
    return count;
}
