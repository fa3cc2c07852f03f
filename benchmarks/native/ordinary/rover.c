typedef struct { short x, y, dx, dy; long samples; } Rover;
static const char *const orders[] = {"forward 12", "left", "forward 7", "drill", "right", "forward 25", "right", "forward 3", "drill", "left"};
static Rover rover = {0, 0, 1, 0, 0};
static short starts(const char *text, const char *part) { while (*part) if (*text++ != *part++) return 0; return 1; }
static short same(const char *a, const char *b) { for (; *a == *b; a++, b++) if (!*a) return 1; return 0; }
static void obey(Rover *r, const char *order) {
    short dx = r->dx;
    if (starts(order, "forward")) {
        short steps = 0;
        while (*order++ != ' ') {}
        while (*order) steps = steps * 10 + *order++ - '0';
        while (steps--) {
            r->x = (unsigned short)(r->x + dx + 40) % 40;
            r->y = (unsigned short)(r->y + r->dy + 30) % 30;
        }
    } else if (same(order, "left")) { r->dx = r->dy; r->dy = -dx; }
    else if (same(order, "right")) { r->dx = -r->dy; r->dy = dx; }
    else r->samples += r->x ^ r->y;
}
long run(void) {
    for (short round = 0; round < 25; round++) for (short i = 0; i < 10; i++) obey(&rover, orders[i]);
    return rover.samples;
}
