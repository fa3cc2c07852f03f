typedef struct { double hares, foxes; } Meadow;
static void step(Meadow *self, double dt) {
    double meetings = self->hares * self->foxes;
    self->hares += (1.1 * self->hares - 0.04 * meetings) * dt;
    self->foxes += (0.01 * meetings - 0.9 * self->foxes) * dt;
}
long run(void) {
    static Meadow meadow = {120.0, 18.0};
    short peaks = 0, was_rising = 1;
    for (short month = 0; month < 80; month++) {
        double before = meadow.hares;
        step(&meadow, 0.2);
        if (was_rising && meadow.hares < before) peaks += month;
        was_rising = meadow.hares >= before;
    }
    return peaks;
}
