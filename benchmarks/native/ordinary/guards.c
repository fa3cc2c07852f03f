enum { PATROL, CHASE, REST };
typedef struct { short x, state, facing, stamina; } Guard;
static Guard guards[6];
static short ticks[3];
static void update(Guard *g, short thief) {
    switch (g->state) {
    case PATROL:
        g->x += g->facing;
        if (g->x <= 0 || g->x >= 100) g->facing = -g->facing;
        if (thief - g->x < 12 && g->x - thief < 12) g->state = CHASE;
        break;
    case CHASE:
        g->x += thief > g->x ? 2 : -2;
        if (!--g->stamina) g->state = REST;
        break;
    default:
        if ((g->stamina += 2) >= 10) g->state = PATROL;
    }
}
long run(void) {
    for (short i = 0; i < 6; i++) guards[i].x = 10 + 15 * i, guards[i].facing = 1, guards[i].stamina = 10;
    for (unsigned short frame = 0; frame < 200; frame++) {
        short thief = (unsigned short)(frame * 3) % 100;
        for (Guard *g = guards; g < guards + 6; g++) { update(g, thief); ticks[g->state]++; }
    }
    return ticks[PATROL] * 1000L + ticks[CHASE] - ticks[REST];
}
