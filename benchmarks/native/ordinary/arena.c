static unsigned short seed = 9;
static unsigned short rnd(unsigned short n) { seed = seed * 25173u + 13849u; return (unsigned short)(seed >> 8) % n; }
enum { PLAIN, GOLEM, HEALER };
typedef struct { char kind, side; short health; } Monster;
static Monster ms[10];
static short battle(void) {
    static const char kinds[] = {PLAIN, GOLEM, PLAIN, HEALER, PLAIN};
    Monster *m = ms;
    for (short side = 0; side < 2; side++)
        for (short i = 0; i < 5; i++, m++) m->kind = kinds[i], m->side = side, m->health = 20 + rnd(20);
    for (short turn = 0; turn < 60; turn++)
        for (m = ms; m < ms + 10; m++) {
            Monster *friends[10], *foes[10];
            short nf = 0, ne = 0;
            if (m->health <= 0) continue;
            for (Monster *o = ms; o < ms + 10; o++) if (o->health > 0 && o->side == m->side) friends[nf++] = o;
            for (Monster *o = ms; o < ms + 10; o++) if (o->health > 0 && o->side != m->side) foes[ne++] = o;
            if (!ne) return turn * 2 + m->side;
            if (m->kind == HEALER) {
                Monster *weakest = friends[0];
                for (short i = 1; i < nf; i++) if (friends[i]->health < weakest->health) weakest = friends[i];
                weakest->health += 3;
            } else {
                Monster *foe = foes[rnd(ne)];
                short harm = (m->kind == GOLEM ? 6 : 4) + rnd(3);
                if (foe->kind == GOLEM) harm = harm > 4 ? harm - 3 : 1;
                foe->health -= harm;
            }
        }
    return 0;
}
long run(void) { long sum = 0; for (short i = 0; i < 3; i++) sum += battle(); return sum; }
