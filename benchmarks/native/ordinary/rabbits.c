static struct { double rabbits, foxes; } valleys[] = {{80, 12}, {150, 25}};
static double history[70];
long run(void) {
    long check = 0;
    for (short v = 0; v < 2; v++) {
        for (short season = 0; season < 70; season++) {
            double meetings = valleys[v].rabbits * valleys[v].foxes;
            valleys[v].rabbits += 0.21 * valleys[v].rabbits - 0.012 * meetings;
            valleys[v].foxes += 0.0015 * valleys[v].rabbits * valleys[v].foxes - 0.16 * valleys[v].foxes;
            history[season] = valleys[v].rabbits;
        }
        for (short at = 1; at < 69; at++) if (history[at - 1] < history[at] && history[at] > history[at + 1]) check = check * 70 + at;
    }
    return check;
}
