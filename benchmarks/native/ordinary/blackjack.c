static char cards[52];
static short dealt = 52;
static unsigned short seed = 7;
static char draw(void) {
    if (dealt == 52) {
        for (unsigned short i = 51; i; i--) {
            seed = (unsigned short)(seed * 47u + 19) % 1367;
            short j = seed % (unsigned short)(i + 1);
            char card = cards[i];
            cards[i] = cards[j];
            cards[j] = card;
        }
        dealt = 0;
    }
    return cards[dealt++];
}
static short worth(const char *hand, short size) {
    short total = 0, ace = 0;
    for (short i = 0; i < size; i++) { total += hand[i]; ace |= hand[i] == 1; }
    return ace && total <= 11 ? total + 10 : total;
}
static short play(short stand) {
    char hand[17];
    short size = 2;
    hand[0] = draw();
    hand[1] = draw();
    while (worth(hand, size) < stand) hand[size++] = draw();
    return worth(hand, size);
}
long run(void) {
    short chips = 1000;
    for (short i = 0; i < 52; i++) cards[i] = i / 4 < 9 ? i / 4 + 1 : 10;
    for (short game = 0; game < 100; game++) {
        short mine = play(16);
        if (mine > 21) { chips -= 5; continue; }
        short theirs = play(17);
        if (theirs > 21 || mine > theirs) chips += 5; else if (mine < theirs) chips -= 5;
    }
    return chips;
}
