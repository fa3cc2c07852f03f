static unsigned short x;
static short has(const char *numbers, short count, char number) {
    while (count--)
        if (*numbers++ == number) return 1;
    return 0;
}
static void pick(char *numbers) {
    for (short count = 0; count < 6;) {
        x = (unsigned short)(x * 31 + 7) % 1021;
        numbers[count] = x % 25 + 1;
        if (!has(numbers, count, numbers[count])) count++;
    }
}
long run(void) {
    static const long prizes[] = {0, 0, 0, 10, 100, 2000, 100000};
    char tickets[10][6], drawn[6];
    long won = 0;
    x = 19;
    for (short at = 0; at < 10; at++) pick(tickets[at]);
    for (short week = 0; week < 15; week++) {
        pick(drawn);
        for (short at = 0; at < 10; at++) {
            short matches = 0;
            for (short place = 0; place < 6; place++) matches += has(drawn, 6, tickets[at][place]);
            won += prizes[matches];
        }
    }
    return won;
}
