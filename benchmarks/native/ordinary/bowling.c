static const char *const sheets[] = {
    "X 7/ 9- X -8 8/ -6 X X X81", "9- 9- 9- 9- 9- 9- 9- 9- 9- 9-", "5/ 5/ 5/ 5/ 5/ 5/ 5/ 5/ 5/ 5/5",
    "X X X X X X X X X XXX", "14 45 6/ 5/ X -1 7/ 6/ X 2/6", "81 -9 2/ X 63 7- 52 X -6 2/X"};
static void rolls_of(const char *sheet, short *rolls) {
    for (short n = 0; *sheet; sheet++) {
        if (*sheet == ' ') continue;
        rolls[n] = *sheet == 'X' ? 10 : *sheet == '/' ? 10 - rolls[n - 1] : *sheet == '-' ? 0 : *sheet - '0';
        n++;
    }
}
static short score(const short *rolls) {
    short total = 0, at = 0;
    for (short frame = 0; frame < 10; frame++) {
        if (rolls[at] == 10) { total += 10 + rolls[at + 1] + rolls[at + 2]; at++; }
        else if (rolls[at] + rolls[at + 1] == 10) { total += 10 + rolls[at + 2]; at += 2; }
        else { total += rolls[at] + rolls[at + 1]; at += 2; }
    }
    return total;
}
long run(void) {
    long check = 0;
    for (short night = 0; night < 60; night++) {
        short rolls[21];
        rolls_of(sheets[night * 5 % 6], rolls);
        check += score(rolls) * (night % 4 + 1);
    }
    return check;
}
