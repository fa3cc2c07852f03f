enum { SIZE = 14 };
static short heights[SIZE][SIZE], flow[SIZE][SIZE];
typedef struct { short y, x; } Place;
static Place lowest_neighbour(Place here) {
    static const signed char ways[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    Place best = here;
    for (short way = 0; way < 4; way++) {
        short y = here.y + ways[way][0], x = here.x + ways[way][1];
        if (y >= 0 && y < SIZE && x >= 0 && x < SIZE && heights[y][x] < heights[best.y][best.x]) { best.y = y; best.x = x; }
    }
    return best;
}
long run(void) {
    short most = 0, busy = 0;
    for (short y = 0; y < SIZE; y++)
        for (short x = 0; x < SIZE; x++) heights[y][x] = (short)(x - 6) * (short)(x - 6) + 3 * y + (unsigned short)(x * 7 + y * 11) % 9;
    for (short row = 0; row < SIZE; row++)
        for (short column = 0; column < SIZE; column++)
            for (Place here = {row, column};;) {
                Place below = lowest_neighbour(here);
                if (below.y == here.y && below.x == here.x) break;
                here = below;
                flow[here.y][here.x]++;
            }
    for (short y = 0; y < SIZE; y++)
        for (short x = 0; x < SIZE; x++) {
            if (flow[y][x] > most) most = flow[y][x];
            busy += flow[y][x] > 3;
        }
    return most * 1000L + busy;
}
