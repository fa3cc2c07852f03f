typedef struct { short distance, health, speed; } Creep;
typedef struct { Creep *target; short flight; } Shot;
static Creep pool[32], *creeps[32];
static Shot shots[16];
long run(void) {
    static const short places[] = {40, 90, 150};
    static short waits[3];
    short made = 0, n = 0, ns = 0, gold = 0, lives = 0, kept;
    for (unsigned short tick = 0; tick < 240; tick++) {
        if (tick % 9 == 0) {
            Creep *c = creeps[n++] = &pool[made++];
            c->distance = 0; c->health = 8 + tick / 12; c->speed = 1 + tick % 2;
        }
        kept = 0;
        for (short i = 0; i < n; i++) {
            Creep *c = creeps[i];
            c->distance += c->speed;
            if (c->health <= 0) gold += 5;
            else if (c->distance > 180) lives++;
            else creeps[kept++] = c;
        }
        n = kept;
        for (short t = 0; t < 3; t++) {
            Creep *near[32];
            short count = 0;
            for (short i = 0; i < n; i++) {
                short gap = creeps[i]->distance - places[t];
                if (gap <= 25 && gap >= -25) near[count++] = creeps[i];
            }
            if (!waits[t] && count) {
                Creep *best = near[0];
                for (short i = 1; i < count; i++) if (near[i]->distance > best->distance) best = near[i];
                shots[ns].target = best; shots[ns++].flight = 3;
                waits[t] = 5;
            }
            if (waits[t]) waits[t]--;
        }
        for (short i = 0; i < ns; i++) if (!--shots[i].flight) shots[i].target->health -= 4;
        kept = 0;
        for (short i = 0; i < ns; i++) if (shots[i].flight > 0) shots[kept].target = shots[i].target, shots[kept++].flight = shots[i].flight;
        ns = kept;
    }
    return gold * 100L + lives;
}
