static const char *const departures[] = {"06:45", "07:05", "09:30", "12:00", "15:55", "18:20", "23:40"};
static short minutes(const char *text) {
    short hours = 0, rest = 0;
    while (*text != ':') hours = hours * 10 + *text++ - '0';
    while (*++text) rest = rest * 10 + *text - '0';
    return hours * 60 + rest;
}
static char *shown(unsigned short total, char *out) {
    unsigned short day = total % 1440, hours = day / 60, rest = day % 60, dial = hours % 12;
    if (!dial) dial = 12;
    if (dial >= 10) *out++ = '0' + dial / 10;
    *out++ = '0' + dial % 10;
    *out++ = ':';
    *out++ = '0' + rest / 10;
    *out++ = '0' + rest % 10;
    *out++ = ' ';
    *out++ = hours < 12 ? 'a' : 'p';
    *out++ = 'm';
    return out;
}
long run(void) {
    unsigned short check = 0;
    char text[10];
    for (short journey = 25; journey < 300; journey += 25)
        for (short at = 0; at < 7; at++) {
            char *end = shown(minutes(departures[at]) + journey, text);
            for (char *sign = text; sign < end; sign++) check = (unsigned short)(check * 3 + *sign) % 10007;
        }
    return check;
}
