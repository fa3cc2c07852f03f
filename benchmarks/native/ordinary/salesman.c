static const short towns[7][2] = {{0,0},{8,3},{2,9},{7,7},{4,1},{9,9},{1,5}};
static short gaps[7][8];
static short mag(short n) { return n < 0 ? -n : n; }
long run(void) {
    short order[6], best = 999;
    for (short a = 0; a < 7; a++) for (short b = a + 1; b < 7; b++)
        gaps[a][b] = gaps[b][a] = mag(towns[a][0] - towns[b][0]) + mag(towns[a][1] - towns[b][1]);
    for (short i = 0; i < 6; i++) order[i] = i + 1;
    for (;;) {
        short length = gaps[0][order[0]] + gaps[order[5]][0], i, j, t;
        for (i = 0; i < 5; i++) length += gaps[order[i]][order[i + 1]];
        if (length < best) best = length;
        for (i = 4; i >= 0 && order[i] > order[i + 1]; i--) ;
        if (i < 0) return best;
        for (j = 5; order[j] < order[i]; j--) ;
        t = order[i]; order[i] = order[j]; order[j] = t;
        for (i++, j = 5; i < j; i++, j--) t = order[i], order[i] = order[j], order[j] = t;
    }
}
