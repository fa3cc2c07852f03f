typedef struct { short x, y; } Point;
static const Point ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
static Point ring[256];
static short mag(short n) { return n < 0 ? -n : n; }
long run(void) {
    Point *head = ring + 200, *end = head + 1, food = {9, 7};
    head->x = head->y = 3;
    for (short t = 0; t < 120; t++) {
        short best = 999, bx = 0, by = 0;
        for (short i = 0; i < 4; i++) {
            short x = (unsigned short)(head->x + ways[i].x + 20) % 20, y = (unsigned short)(head->y + ways[i].y + 12) % 12;
            Point *p = head;
            while (p < end && (p->x != x || p->y != y)) p++;
            if (p < end) continue;
            short d = mag(food.x - x) + mag(food.y - y);
            if (d < best) best = d, bx = x, by = y;
        }
        if (best == 999) break;
        head = &ring[head - ring - 1]; head->x = bx; head->y = by;
        if (bx == food.x && by == food.y) food.x = (unsigned short)(food.x * 7 + 3) % 20, food.y = (unsigned short)(food.y * 5 + 2) % 12;
        else end = &ring[end - ring - 1];
    }
    return (end - head) * 1000 + head->x * 20 + head->y;
}
