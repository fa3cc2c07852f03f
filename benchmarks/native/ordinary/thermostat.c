static const double outsides[] = {2.5, 8, -4};
long run(void) {
    double warmth = 15, sensed = 15;
    long heated = 0;
    short is_heating = 1;
    for (short day = 0; day < 3; day++)
        for (short minute = 0; minute < 50; minute++) {
            warmth += (outsides[day] - warmth) / 40 + (is_heating ? 0.9 : 0.0);
            sensed = 0.7 * sensed + 0.3 * warmth;
            if (__builtin_fabs(sensed - 20) > 0.4) is_heating = sensed < 20;
            heated += is_heating ? minute : 0;
        }
    return heated;
}
