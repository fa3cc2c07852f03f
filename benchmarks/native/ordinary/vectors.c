typedef struct { short x, y, vx, vy; } Bird;
static Bird birds[8];
static short mag(short n) { return n < 0 ? -n : n; }
long run(void) {
    Bird *b, *o;
    long sum = 0;
    for (unsigned short n = 0; n < 8; n++)
        birds[n].x = (unsigned short)(n * 371) % 1900, birds[n].y = (unsigned short)(n * 533) % 1100, birds[n].vx = n % 5 - 2, birds[n].vy = n % 3 - 1;
    for (short t = 0; t < 15; t++) {
        short cx = 0, cy = 0;
        for (b = birds; b < birds + 8; b++) cx += b->x, cy += b->y;
        cx >>= 3; cy >>= 3;
        for (b = birds; b < birds + 8; b++) {
            short px = 0, py = 0;
            for (o = birds; o < birds + 8; o++) {
                short dx = b->x - o->x, dy = b->y - o->y;
                if (o != b && (short)(mag(dx) + mag(dy)) < 300) px += dx, py += dy;
            }
            b->vx += ((short)(cx - b->x) >> 5) + (px >> 4);
            b->vy += ((short)(cy - b->y) >> 5) + (py >> 4);
            b->x += b->vx; b->y += b->vy;
        }
    }
    for (b = birds; b < birds + 8; b++) sum += mag(b->x) + mag(b->y);
    return sum;
}
