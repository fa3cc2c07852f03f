long run(void) {
    static double levels[] = {8.0, 2.5, 0.0, 0.0};
    static const double outlets[] = {0.11, 0.09, 0.07, 0.02};
    short alarms = 0;
    for (unsigned short minute = 0; minute < 40; minute++) {
        double inflow = minute % 10 < 5 ? 0.4 : 0.0;
        for (short tank = 0; tank < 4; tank++) {
            double outflow = levels[tank] * outlets[tank];
            levels[tank] += inflow - outflow;
            inflow = outflow;
        }
        if (levels[3] > 3.0) alarms += minute;
    }
    return alarms;
}
