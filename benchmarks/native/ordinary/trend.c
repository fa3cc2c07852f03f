static const double readings[] = {3.1, 3.6, 4.4, 4.9, 5.1, 4.8, 4.1, 3.9, 3.2, 3.4, 4.2, 5.5, 6.1, 6.0, 5.2, 4.7, 4.9, 5.8, 6.6, 7.3, 7.1, 6.2};
static const double offsets[] = {-2, -1, 0, 1, 2};
static double slope(const double *window) {
    double mean = 0, total = 0;
    for (short i = 0; i < 5; i++) mean += window[i];
    mean /= 5;
    for (short i = 0; i < 5; i++) total += offsets[i] * (window[i] - mean);
    return total / 10;
}
long run(void) {
    long check = 0;
    for (short at = 0; at < 18; at++) check = check * 2 + (slope(readings + at) > 0.05);
    return check;
}
