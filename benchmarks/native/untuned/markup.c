static const char page[] = "<h1>The  Harbour</h1> <p>Boats <b>leave at   six</b>, and come back <i>when the <b>tide</b> turns</i>.</p>"
    " <p>No  <b>dogs</b> on the <a href=pier>pier</a>,  please.</p>";
static char text[200];
static short plain(const char *sign, short *bold) {
    char tag[20], in_tag = 0, is_bold = 0;
    short length = 0, tagged = 0;
    for (*bold = 0; *sign; sign++) {
        if (*sign == '<') { in_tag = 1; tagged = 0; }
        else if (*sign == '>') {
            in_tag = 0;
            if (tagged == 1 && tag[0] == 'b') is_bold = 1;
            else if (tagged == 2 && tag[0] == '/' && tag[1] == 'b') is_bold = 0;
        } else if (in_tag) tag[tagged++] = *sign;
        else if (*sign != ' ' || !length || text[length - 1] != ' ') { text[length++] = *sign; *bold += is_bold; }
    }
    return length;
}
long run(void) {
    long total = 0;
    for (short start = 0; start < 100; start += 9) {
        short bold, length = plain(page + start, &bold);
        total += (short)(length * 100 + bold + text[7]);
    }
    return total;
}
