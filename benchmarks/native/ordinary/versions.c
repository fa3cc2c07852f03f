static const char *const releases[] = {"2.10.1", "2.9.12", "0.4.0", "10.0.3", "2.10.0", "1.22.7", "1.3.15", "0.12.9", "3.0.0", "2.9.2", "1.22.10"};
typedef struct { short part[3]; } Release;
static void parse(const char *text, Release *release) {
    for (short i = 0; i < 3; i++) {
        short number = 0;
        while (*text >= '0' && *text <= '9') number = number * 10 + *text++ - '0';
        release->part[i] = number;
        text += *text == '.';
    }
}
static short is_before(const Release *a, const Release *b) {
    for (short i = 0; i < 3; i++) if (a->part[i] != b->part[i]) return a->part[i] < b->part[i];
    return 0;
}
long run(void) {
    unsigned short check = 0;
    for (short oldest = 0; oldest < 4; oldest++) {
        Release kept[11], next;
        short count = 0;
        for (short i = 0; i < 11; i++) {
            short at = count;
            parse(releases[i], &next);
            if (next.part[0] < oldest) continue;
            for (; at && is_before(&next, &kept[at - 1]); at--) kept[at] = kept[at - 1];
            kept[at] = next;
            count++;
        }
        for (short i = 0; i < count; i++)
            check = (unsigned short)(check * 7u + kept[i].part[0] * 100 + kept[i].part[1] * 10 + kept[i].part[2]) % 9001;
    }
    return check;
}
