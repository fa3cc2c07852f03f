static double height_at(double distance, double speed) {
    double x = 0, y = 0, across = speed * 0.8, up = speed * 0.6;
    while (x < distance && y >= 0) {
        across -= across * 0.015;
        up -= up * 0.015 + 9.81 * 0.125;
        x += across * 0.125;
        y += up * 0.125;
    }
    return y;
}
long run(void) {
    double low = 10, high = 60;
    long path = 1;
    for (short i = 0; i < 10; i++) {
        double middle = (low + high) / 2;
        if (height_at(70, middle) > 6) { high = middle; path *= 2; } else { low = middle; path = path * 2 + 1; }
    }
    return path;
}
