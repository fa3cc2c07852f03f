static const char *const plates[] = {"ab12 cde", "AB1 2CDE", "zz99zzz", "Q123 ABC", "KL 07 MNO", "AB12CD", "xy45 ij7", "RT68 WVU", "12AB CDE"};
static short all_in(const char *text, short count, char low, char high) {
    for (; count--; text++)
        if (*text < low || *text > high) return 0;
    return 1;
}
static short year(const char *typed) {
    char plate[16];
    short length = 0, number;
    for (; *typed; typed++)
        if (*typed != ' ') plate[length++] = *typed >= 'a' && *typed <= 'z' ? *typed - 32 : *typed;
    if (length != 7 || !(all_in(plate, 2, 'A', 'Z') && all_in(plate + 2, 2, '0', '9') && all_in(plate + 4, 3, 'A', 'Z'))) return 0;
    number = (plate[2] - '0') * 10 + plate[3] - '0';
    return 2000 + (number > 50 ? number - 50 : number);
}
long run(void) {
    long total = 0;
    short wrong = 0;
    for (unsigned short turn = 0; turn < 90; turn++) {
        short found = year(plates[turn % 9]);
        if (found) total += found; else wrong++;
    }
    return total * 100 + wrong;
}
