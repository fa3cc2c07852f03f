enum { SIZE = 12 };
static char picture[SIZE][SIZE], columns[SIZE][SIZE];
static short clue(const char *cells, short *blocks) {
    short count = 0, length = 0;
    for (short i = 0; i < SIZE; i++) {
        if (cells[i]) length++;
        else if (length) { blocks[count++] = length; length = 0; }
    }
    if (length) blocks[count++] = length;
    return count;
}
long run(void) {
    long check = 0;
    for (unsigned short level = 2; level < 7; level++) {
        for (short y = 0; y < SIZE; y++)
            for (short x = 0; x < SIZE; x++) picture[y][x] = (unsigned short)(x * y + x + level) % level != 1;
        for (short x = 0; x < SIZE; x++) for (short y = 0; y < SIZE; y++) columns[x][y] = picture[y][x];
        for (short i = 0; i < 2 * SIZE; i++) {
            short blocks[SIZE], most = 0, count = clue(i < SIZE ? picture[i] : columns[i - SIZE], blocks);
            for (short j = 0; j < count; j++) if (blocks[j] > most) most = blocks[j];
            check += count * level + most;
        }
    }
    return check;
}
