typedef struct { short health, shield, mana; } Mage;
typedef struct { void (*cast)(short, Mage *, Mage *); short amount, cost; } Spell;
static void damage(short amount, Mage *caster, Mage *t) {
    if (amount > t->shield) t->health -= amount - t->shield;
    t->shield = t->shield > amount ? t->shield - amount : 0;
}
static void heal(short amount, Mage *c, Mage *t) { c->health = c->health < 91 ? c->health + 9 : 100; }
static void guard(short amount, Mage *c, Mage *t) { c->shield += 6; }
static const Spell spells[] = {{damage, 7, 2}, {damage, 15, 5}, {heal, 0, 3}, {guard, 0, 2}};
long run(void) {
    unsigned short x = 1;
    long wins = 0;
    Mage mages[2];
    for (short n = 0; n < 8; n++) {
        short turn = 0;
        for (short i = 0; i < 2; i++) mages[i].health = 100, mages[i].shield = 0, mages[i].mana = 5;
        while (mages[0].health > 0 && mages[1].health > 0) {
            Mage *me = &mages[turn & 1], *other = &mages[1 - (turn & 1)];
            x = (unsigned short)(x * 29 + 11) % 1013;
            const Spell *s = &spells[x & 3];
            me->mana += 3;
            if (me->mana >= s->cost) me->mana -= s->cost, s->cast(s->amount, me, other);
            turn++;
        }
        wins += turn;
    }
    return wins;
}
