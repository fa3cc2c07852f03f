typedef struct Player { short number, lives; struct Player *after; } Player;
static Player pool[25];
static short winner(short count, short steps) {
    Player *last = pool;
    last->number = 1;
    last->lives = 2;
    for (unsigned short number = 2; number <= count; number++) {
        last = last->after = last + 1;
        last->number = number;
        last->lives = 1 + number % 3;
    }
    last->after = pool;
    while (last->after != last) {
        for (short i = 0; i < steps; i++) last = last->after;
        if (!--last->after->lives) last->after = last->after->after;
    }
    return last->number;
}
long run(void) {
    long check = 0;
    for (short steps = 2; steps < 10; steps++) check += (short)(steps * winner(25, steps));
    return check;
}
