enum { SUN, CLOUD, RAIN };
static const short changes[3][2] = {{70, 90}, {30, 70}, {20, 55}};
static short days[3];
long run(void) {
    unsigned short x = 17;
    short today = SUN;
    long check = 0;
    for (short day = 0; day < 365; day++) {
        short roll;
        x = (unsigned short)(x * 59u + 3) % 1009;
        roll = x % 100;
        today = roll < changes[today][0] ? SUN : roll < changes[today][1] ? CLOUD : RAIN;
        days[today]++;
    }
    for (short kind = 0; kind < 3; kind++) check = check * 400 + days[kind];
    return check;
}
