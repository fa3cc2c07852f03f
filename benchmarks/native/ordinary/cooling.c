static double after(double temperature, unsigned short seconds, double rate) {
    for (short turn = seconds / 10; turn > 0; turn--) temperature -= (temperature - 19.5) * rate;
    return temperature;
}
long run(void) {
    double results[6], sum = 0, mean, most, least;
    short count = 0, above = 0;
    for (short wait = 0; wait < 301; wait += 60) {
        double mixed = (after(95.0, wait, 0.012) * 200 + 5.0 * 30) / 230;
        results[count++] = after(mixed, 300 - wait, 0.011);
    }
    most = least = results[0];
    for (short at = 0; at < count; at++) {
        sum += results[at];
        if (results[at] > most) most = results[at];
        if (results[at] < least) least = results[at];
    }
    mean = sum / 6;
    for (short at = 0; at < count; at++) above += results[at] > mean;
    return above * 10 + (most - least > 0.5);
}
