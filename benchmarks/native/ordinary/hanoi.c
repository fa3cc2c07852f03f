typedef struct { short size, discs[10]; } Peg;
static Peg pegs[3];
static long move(short count, Peg *source, Peg *target, Peg *spare) {
    if (!count) return 0;
    long work = move(count - 1, source, spare, target);
    short disc = source->discs[--source->size];
    if (target->size && target->discs[target->size - 1] < disc) return -1;
    target->discs[target->size++] = disc;
    work += disc * target->size;
    return work + move(count - 1, spare, target, source);
}
long run(void) {
    for (short disc = 10; disc; disc--) pegs[0].discs[pegs[0].size++] = disc;
    return move(10, pegs, pegs + 2, pegs + 1);
}
