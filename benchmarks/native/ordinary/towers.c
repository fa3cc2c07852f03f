enum { ARROW, CANNON, FROST };
typedef struct { short health, distance, slowed; } Creep;
typedef struct { short kind, place; } Tower;
static Tower towers[] = {{FROST, 20}, {ARROW, 30}, {CANNON, 55}, {ARROW, 80}};
static Creep creeps[50];
static void fire(const Tower *tower, short count) {
    Creep *near[50];
    short size = 0;
    for (Creep *creep = creeps; creep < creeps + count; creep++) {
        short gap = creep->distance - tower->place;
        if (gap >= -12 && gap <= 12) near[size++] = creep;
    }
    if (!size) return;
    if (tower->kind == ARROW) {
        Creep *weakest = near[0];
        for (short i = 1; i < size; i++) if (near[i]->health < weakest->health) weakest = near[i];
        weakest->health -= 7;
    } else if (tower->kind == CANNON) for (short i = 0; i < size; i++) near[i]->health -= 2;
    else near[0]->slowed = 4;
}
long run(void) {
    short count = 0;
    long score = 0;
    for (unsigned short tick = 0; tick < 150; tick++) {
        short kept = 0;
        if (tick % 3 == 0) creeps[count++] = (Creep){30 + tick / 2, 0, 0};
        for (Creep *creep = creeps; creep < creeps + count; creep++) {
            creep->distance += creep->slowed ? 1 : 3;
            if (creep->slowed) creep->slowed--;
        }
        for (short i = 0; i < 4; i++) fire(towers + i, count);
        for (Creep *creep = creeps; creep < creeps + count; creep++)
            if (creep->health <= 0) score += creep->distance;
            else if (creep->distance < 100) creeps[kept++] = *creep;
        count = kept;
    }
    return score;
}
