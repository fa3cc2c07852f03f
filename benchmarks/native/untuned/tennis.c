static unsigned short seed = 3;
static short server_wins_point(void) {
    seed = (unsigned short)(seed * 61u + 7) % 1051;
    return seed % 100 < 60;
}
static short most(const short *pair) { return pair[0] > pair[1] ? pair[0] : pair[1]; }
static short lead(const short *pair) { return pair[0] > pair[1] ? pair[0] - pair[1] : pair[1] - pair[0]; }
static short server_wins_game(void) {
    short points[2] = {0, 0};
    while (most(points) < 4 || lead(points) < 2) points[!server_wins_point()]++;
    return points[0] > points[1];
}
static void play_set(short *games) {
    games[0] = games[1] = 0;
    for (short server = 0; most(games) < 7 && (most(games) < 6 || lead(games) < 2); server = 1 - server)
        games[server_wins_game() ? server : 1 - server]++;
}
long run(void) {
    unsigned short check = 0;
    short games[2];
    for (short set = 0; set < 12; set++) {
        play_set(games);
        check = (unsigned short)(check * 3 + games[0] * 8 + games[1]) % 9973;
    }
    return check;
}
