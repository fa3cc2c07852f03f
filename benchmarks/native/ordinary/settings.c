static const char *const lines[] = {"# display", "contrast = 14", "title = Rabbit Run", "", "lives=3", "speed = 120", "# sound", "volume= 7"};
static short is_space(char sign) { return sign == ' ' || (sign >= 9 && sign <= 13); }
static short strip(const char **start, const char *end) {
    const char *text = *start;
    short size = 0;
    while (text < end && is_space(*text)) text++;
    for (short i = 0; text + i < end; i++) if (!is_space(text[i])) size = i + 1;
    *start = text;
    return size;
}
static long total_of(short first) {
    long total = 0;
    for (short i = first; i < 8; i++) {
        const char *name = lines[i], *sign = name, *value, *end;
        short size, digits = 0, number = 0;
        if (!*name || *name == '#') continue;
        while (*sign && *sign != '=') sign++;
        for (end = value = sign + (*sign != 0); *end; ) end++;
        size = strip(&value, end);
        while (digits < size && value[digits] >= '0' && value[digits] <= '9') digits++;
        if (!size || digits < size) continue;
        for (short at = 0; at < size; at++) number = number * 10 + value[at] - '0';
        total += (short)(strip(&name, sign) * number);
    }
    return total;
}
long run(void) {
    long check = 0;
    for (unsigned short turn = 0; turn < 24; turn++) check += total_of(turn % 3);
    return check;
}
