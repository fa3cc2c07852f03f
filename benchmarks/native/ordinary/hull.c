typedef struct { short x, y; } Point;
static short turn(Point a, Point b, Point c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }
static short chain(const Point *point, short step, Point *kept) {
    short size = 0;
    for (short i = 0; i < 50; i++, point += step) {
        while (size >= 2 && turn(kept[size - 2], kept[size - 1], *point) <= 0) size--;
        kept[size++] = *point;
    }
    return size - 1;
}
long run(void) {
    unsigned short x = 5;
    long check = 0;
    for (short field = 0; field < 5; field++) {
        Point points[50], hull[100];
        for (short i = 0; i < 50; i++) { x = (unsigned short)(x * 37u + 11) % 1753; points[i] = (Point){x % 97, x % 61}; }
        for (short i = 1; i < 50; i++) {
            Point point = points[i];
            short j = i;
            for (; j && (points[j - 1].x != point.x ? points[j - 1].x > point.x : points[j - 1].y > point.y); j--) points[j] = points[j - 1];
            points[j] = point;
        }
        short size = chain(points, 1, hull);
        size += chain(points + 49, -1, hull + size);
        for (short i = 1; i < size - 1; i++) check += turn(hull[0], hull[i], hull[i + 1]);
    }
    return check;
}
