static const char cave[11][21] = {
    "####################", "#....#.......#.....#", "#.##.#.#####.#.###.#", "#.#..#.....#...#...#",
    "#.#.######.#####.###", "#.#......#.....#...#", "#.######.#####.###.#", "#......#.....#.....#",
    "####.#.#####.#####.#", "#....#.............#", "####################"};
typedef struct { short rank, x, y; } Entry;
static Entry heap[220];
static short size, cost[11][20];
static short less(const Entry *a, const Entry *b) {
    return a->rank != b->rank ? a->rank < b->rank : a->x != b->x ? a->x < b->x : a->y < b->y;
}
static void put(Entry *to, const Entry *from) { to->rank = from->rank; to->x = from->x; to->y = from->y; }
static void push(short rank, short x, short y) {
    Entry e; e.rank = rank; e.x = x; e.y = y;
    short at = size++;
    while (at && less(&e, &heap[(at - 1) >> 1])) { put(&heap[at], &heap[(at - 1) >> 1]); at = (at - 1) >> 1; }
    put(&heap[at], &e);
}
static void pop(void) {
    Entry e; put(&e, &heap[--size]);
    short at = 0, child;
    while ((child = 2 * at + 1) < size) {
        if (child + 1 < size && less(&heap[child + 1], &heap[child])) child++;
        if (!less(&heap[child], &e)) break;
        put(&heap[at], &heap[child]);
        at = child;
    }
    put(&heap[at], &e);
}
static short gap(short a, short b) { return a > b ? a - b : b - a; }
static short distance(short gx, short gy) {
    static const signed char dx[] = {1, 0, -1, 0}, dy[] = {0, 1, 0, -1};
    for (short y = 0; y < 11; y++) for (short x = 0; x < 20; x++) cost[y][x] = 32767;
    cost[1][1] = size = 0;
    push(0, 1, 1);
    while (size) {
        short x = heap[0].x, y = heap[0].y, next = cost[y][x] + 1;
        pop();
        if (x == gx && y == gy) return cost[y][x];
        for (short i = 0; i < 4; i++) {
            short nx = x + dx[i], ny = y + dy[i];
            if (cave[ny][nx] != '#' && next < cost[ny][nx]) {
                cost[ny][nx] = next;
                push(next + gap(nx, gx) + gap(ny, gy), nx, ny);
            }
        }
    }
    return -1;
}
long run(void) { return distance(18, 1) + distance(18, 9) + distance(1, 9) + distance(10, 5); }
