typedef struct { short length, cursor; char text[64]; } Line;
static const char keys[] = "the quikc##ck brwn<<o>> fx#ox^^^ox jumsp##ps<<<<<<<red >>>>>>>> ovr#er^^er it";
static Line line, history[80];
static void copy(Line *to, const Line *from) {
    to->length = from->length; to->cursor = from->cursor;
    for (short at = 0; at < from->length; at++) to->text[at] = from->text[at];
}
static void typed(const char *key) {
    short kept = 0;
    line.length = line.cursor = 0;
    for (; *key; key++) {
        if (*key == '<') { if (line.cursor) line.cursor--; }
        else if (*key == '>') { if (line.cursor < line.length) line.cursor++; }
        else if (*key == '^') { if (kept) copy(&line, &history[--kept]); }
        else if (*key == '#') {
            if (!line.cursor) continue;
            copy(&history[kept++], &line);
            for (short at = line.cursor; at < line.length; at++) line.text[at - 1] = line.text[at];
            line.cursor--; line.length--;
        } else {
            copy(&history[kept++], &line);
            for (short at = line.length++; at > line.cursor; at--) line.text[at] = line.text[at - 1];
            line.text[line.cursor++] = *key;
        }
    }
}
long run(void) {
    unsigned short check = 0;
    for (short skipped = 0; skipped < 6; skipped++) {
        typed(keys + skipped);
        for (short at = 0; at < line.length; at++) check = (unsigned short)(check * 3 + line.text[at]) % 10007;
    }
    return check;
}
