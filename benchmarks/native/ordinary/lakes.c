enum { ROWS = 12, COLUMNS = 16 };
static char heights[ROWS][COLUMNS], seen[ROWS][COLUMNS];
static const signed char steps[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
static short lakes(char level, short *sizes) {
    struct { short y, x; } stack[ROWS * COLUMNS];
    short count = 0;
    for (short row = 0; row < ROWS; row++) for (short column = 0; column < COLUMNS; column++) seen[row][column] = 0;
    for (short row = 0; row < ROWS; row++)
        for (short column = 0; column < COLUMNS; column++) {
            short size = 0;
            if (heights[row][column] >= level || seen[row][column]) continue;
            seen[row][column] = 1;
            stack->y = row; stack->x = column;
            for (short top = 1; top; size++) {
                short y = stack[--top].y, x = stack[top].x;
                for (short i = 0; i < 4; i++) {
                    short v = y + steps[i][0], u = x + steps[i][1];
                    if (v >= 0 && v < ROWS && u >= 0 && u < COLUMNS && heights[v][u] < level && !seen[v][u]) {
                        seen[v][u] = 1;
                        stack[top].y = v; stack[top++].x = u;
                    }
                }
            }
            sizes[count++] = size;
        }
    return count;
}
long run(void) {
    long check = 0;
    for (short y = 0; y < ROWS; y++) for (short x = 0; x < COLUMNS; x++) heights[y][x] = (unsigned short)(x * x + 3 * y * y + x * y) % 11;
    for (char level = 2; level < 9; level++) {
        short sizes[ROWS * COLUMNS / 2], count = lakes(level, sizes), most = 0;
        for (short i = 0; i < count; i++) if (sizes[i] > most) most = sizes[i];
        check += count * 100 + most;
    }
    return check;
}
