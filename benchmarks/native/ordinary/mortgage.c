static const double percents[] = {2, 3, 4, 5, 6, 7, 8};  /* libgcc's conversion from an int needs a 68020 */
long run(void) {
    long months = 0;
    for (const volatile double *percent = percents; percent < percents + 7; percent++) {
        double owed = 9000, rate = *percent / 1200;
        for (; owed > 0; months++) owed += owed * rate - 275.5;
    }
    return months;
}
