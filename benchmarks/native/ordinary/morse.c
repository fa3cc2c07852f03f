static const char *const codes[] = {".-", "-...", "-.-.", "-..", ".", "..-.", "--.", "....", "..", ".---", "-.-", ".-..", "--",
    "-.", "---", ".--.", "--.-", ".-.", "...", "-", "..-", "...-", ".--", "-..-", "-.--", "--.."};
static const char *const messages[] = {"ship ahoy", "send more coal", "weather fair and calm", "arriving at dawn"};
static char signal[128];
static short encode(const char *message) {
    char *out = signal;
    for (; *message; message++) {
        if (out != signal) *out++ = ' ';
        for (const char *code = *message == ' ' ? "/" : codes[(short)(*message - 'a')]; *code;) *out++ = *code++;
    }
    return out - signal;
}
static short count(short length, char sign) {
    short found = 0;
    for (short at = 0; at < length; at++) found += signal[at] == sign;
    return found;
}
long run(void) {
    short ticks = 0;
    for (short turn = 0; turn < 24; turn++) {
        short length = encode(messages[turn & 3]);
        ticks += 2 * count(length, '.') + 4 * count(length, '-') + length;
    }
    return ticks;
}
