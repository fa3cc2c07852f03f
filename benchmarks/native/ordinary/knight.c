typedef struct { short x, y; } Place;
static const Place jumps[] = {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};
static char board[8][8];
static short moves(Place *found, short x, short y) {
    short n = 0;
    for (const Place *jump = jumps; jump < jumps + 8; jump++) {
        short nx = x + jump->x, ny = y + jump->y;
        if (nx >= 0 && nx < 8 && ny >= 0 && ny < 8 && !board[ny][nx]) { found->x = nx; found++->y = ny; n++; }
    }
    return n;
}
long run(void) {
    long check = 0;
    for (short start = 0; start < 2; start++) {
        short x = start, y = 0;
        for (short i = 0; i < 8; i++) for (short j = 0; j < 8; j++) board[i][j] = 0;
        for (short step = 1; step <= 64; step++) {
            Place choices[8], onward[8];
            short fewest = 9;
            board[y][x] = step;
            short n = moves(choices, x, y);
            if (!n) break;
            for (const Place *choice = choices; n--; choice++) {
                short ways = moves(onward, choice->x, choice->y);
                if (ways < fewest) { fewest = ways; x = choice->x; y = choice->y; }
            }
        }
        check += board[3][4] * 100 + board[7][7];
    }
    return check;
}
