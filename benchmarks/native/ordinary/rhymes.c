static const char *const verses[3][4] = {
    {"The miller's cat sat by the door,", "And watched the rain all day;", "A mouse ran out across the floor,", "But she just turned away."},
    {"We left the town before the light,", "The road was long and white,", "We slept beside a mill that night,", "And woke to find a kite."},
    {"Bring me bread,", "Bring me tea!", "Shake your head,", "Let me be."}};
static char lower(char c) { return c >= 'A' && c <= 'Z' ? c + 32 : c; }
static void ending(const char *line, char *sound) {
    short last = 0;
    while (line[last]) last++;
    do last--;
    while (line[last] == ',' || line[last] == ';' || line[last] == '.' || line[last] == '!');
    sound[1] = lower(line[last]);
    sound[0] = last && line[last - 1] != ' ' ? lower(line[last - 1]) : 0;
}
long run(void) {
    unsigned short check = 0;
    for (unsigned short turn = 0; turn < 30; turn++) {
        char heard[5][2], letters[4];
        short count = 0;
        for (short line = 0; line < 4; line++) {
            short at = 0;
            ending(verses[turn % 3][line], heard[count]);
            while (heard[at][0] != heard[count][0] || heard[at][1] != heard[count][1]) at++;
            if (at == count) count++;
            letters[line] = 'A' + at;
        }
        for (short line = 0; line < 4; line++) check = (unsigned short)(check * 5u + letters[line]) % 9973;
    }
    return check;
}
