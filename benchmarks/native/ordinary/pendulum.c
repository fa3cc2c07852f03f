typedef struct { double angle, speed; } Pendulum;
static void swing(Pendulum *bob, double dt) {
    double pull = bob->angle - bob->angle * bob->angle * bob->angle / 6;
    bob->speed -= (9.8 * pull + 0.3 * bob->speed) * dt;
    bob->angle += bob->speed * dt;
}
long run(void) {
    Pendulum bob = {0.8, 0};
    short passes = 0;
    for (short step = 0; step < 120; step++) {
        short was_right = bob.angle > 0;
        swing(&bob, 0.05);
        if (was_right != (bob.angle > 0)) passes += step;
    }
    return passes;
}
