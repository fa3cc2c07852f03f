static const char plan[7][11] = {"##########", "#  o  #  #", "# o@ o   #", "#  ## o  #", "# o    o #", "#    #   #", "##########"};
static const char all_moves[] = "rrrdrdllldlluuurrrrdrruuldlldddlluurrrdrdrullldl";
static char grid[7][10], moves[48];
static short play(void) {
    short row = 2, column = 3, total = 0;
    for (short y = 0; y < 7; y++)
        for (short x = 0; x < 10; x++) grid[y][x] = plan[y][x];
    grid[row][column] = ' ';
    for (short at = 0; at < 48; at++) {
        char move = moves[at];
        short down = move == 'u' ? -1 : move == 'd', right = move == 'l' ? -1 : move == 'r', y = row + down, x = column + right;
        if (grid[y][x] == 'o' && grid[(short)(y + down)][(short)(x + right)] == ' ') {
            grid[y][x] = ' '; grid[(short)(y + down)][(short)(x + right)] = 'o';
        }
        if (grid[y][x] == ' ') { row = y; column = x; }
    }
    for (short y = 0; y < 7; y++)
        for (short x = 0; x < 10; x++)
            if (grid[y][x] == 'o') total += 10 * y + x;
    return total;
}
long run(void) {
    long total = 0;
    for (short start = 1; start < 13; start++) {
        char *out = moves;
        for (short at = start; at < 48; at++) *out++ = all_moves[at];
        for (short at = 0; at < start; at++) *out++ = all_moves[at];
        total += (short)(play() * start);
    }
    return total;
}
