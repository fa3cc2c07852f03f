static char piles[52][52];
static short sizes[52], cards[52];
static short deal(void) {
    short count = 0;
    for (short i = 0; i < 52; i++) {
        short pile = 0;
        while (pile < count && piles[pile][sizes[pile] - 1] <= cards[i]) pile++;
        if (pile == count) sizes[count++] = 0;
        piles[pile][sizes[pile]++] = cards[i];
    }
    return count;
}
long run(void) {
    unsigned short x = 9;
    long check = 0;
    for (short i = 0; i < 52; i++) cards[i] = i;
    for (short game = 0; game < 6; game++) {
        short count, most = 0;
        for (unsigned short place = 51; place; place--) {
            short other, card = cards[place];
            x = (unsigned short)(x * 37u + 5) % 1021;
            other = x % (unsigned short)(place + 1);
            cards[place] = cards[other];
            cards[other] = card;
        }
        count = deal();
        for (short pile = 0; pile < count; pile++) if (sizes[pile] > most) most = sizes[pile];
        check = check * 7 + count + most;
    }
    return check;
}
