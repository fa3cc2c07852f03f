static struct { double position, speed; } chain[] = {{0.0}, {1.4}, {1.9}, {3.3}, {4.0}};
long run(void) {
    long crossings = 0;
    for (short tick = 0; tick < 45; tick++) {
        for (short i = 1; i < 4; i++) {
            double pull = chain[i - 1].position - 2.0 * chain[i].position + chain[i + 1].position, before = chain[i].speed;
            chain[i].speed = (before + pull * 0.3) * 0.98;
            if ((before < 0) != (chain[i].speed < 0)) crossings += i;
        }
        for (short i = 0; i < 5; i++) chain[i].position += chain[i].speed;
    }
    return crossings;
}
