typedef struct { short number, total, best, points; } Team;
static Team entries[16], *teams[16];
long run(void) {
    unsigned short x = 23;
    for (short i = 0; i < 16; i++) *(teams[i] = entries + i) = (Team){i + 1, 0, 999, 0};
    for (short lap = 0; lap < 25; lap++) {
        for (short i = 0; i < 16; i++) {
            x = (unsigned short)(x * 51u + 17) % 1259;
            short seconds = 58 + x % 14;
            teams[i]->total += seconds;
            if (seconds < teams[i]->best) teams[i]->best = seconds;
        }
        for (short i = 1; i < 16; i++) {
            Team *team = teams[i];
            short j = i;
            for (; j && (teams[j - 1]->total != team->total ? teams[j - 1]->total > team->total : teams[j - 1]->best > team->best); j--) teams[j] = teams[j - 1];
            teams[j] = team;
        }
        for (short place = 0; place < 5; place++) teams[place]->points += 5 - place;
    }
    Team *winner = teams[0];
    for (short i = 1; i < 16; i++) if (teams[i]->points > winner->points) winner = teams[i];
    return winner->number * 1000 + winner->points;
}
