static const char message[] = "we are discovered flee at once and meet by the old mill";
static void encode(const char *text, short height, char *out) {
    char rails[10][32];
    short sizes[10], rail = 0, step = 1;
    for (short i = 0; i < height; i++) sizes[i] = 0;
    for (; *text; text++) {
        rails[rail][sizes[rail]++] = *text;
        if (rail == 0) step = 1;
        else if (rail == height - 1) step = -1;
        rail += step;
    }
    for (short i = 0; i < height; i++) for (short j = 0; j < sizes[i]; j++) *out++ = rails[i][j];
    *out = 0;
}
long run(void) {
    unsigned short check = 0;
    for (short height = 2; height < 10; height++) {
        char out[64];
        encode(message, height, out);
        for (const char *at = out; *at; at++) check = (unsigned short)(check * 5u + *at) % 9973;
    }
    return check;
}
