#define N 8
static unsigned short seed = 3;
static unsigned short rnd(unsigned short n) { seed = seed * 25173u + 13849u; return (unsigned short)(seed >> 8) % n; }
static char board[N][N], gone[N][N];
static short matches(void) {
    short count = 0;
    for (short y = 0; y < N; y++) for (short x = 0; x < N; x++) gone[y][x] = 0;
    for (short y = 0; y < N; y++)
        for (short x = 0; x < N - 2; x++) {
            if (board[y][x] == board[y][x + 1] && board[y][x] == board[y][x + 2]) gone[y][x] = gone[y][x + 1] = gone[y][x + 2] = 1;
            if (board[x][y] == board[x + 1][y] && board[x][y] == board[x + 2][y]) gone[x][y] = gone[x + 1][y] = gone[x + 2][y] = 1;
        }
    for (short y = 0; y < N; y++) for (short x = 0; x < N; x++) count += gone[y][x];
    return count;
}
static short settle(void) {
    short score = 0, count;
    while ((count = matches())) {
        score += count;
        for (short x = 0; x < N; x++) {
            short to = N - 1;
            for (short y = N - 1; y >= 0; y--) if (!gone[y][x]) board[to--][x] = board[y][x];
            for (short y = 0; y <= to; y++) board[y][x] = rnd(5);
        }
    }
    return score;
}
long run(void) {
    for (short y = 0; y < N; y++) for (short x = 0; x < N; x++) board[y][x] = rnd(5);
    short score = settle();
    for (short n = 0; n < 25; n++) {
        short x = rnd(N - 1), y = rnd(N);
        char t = board[y][x];
        board[y][x] = board[y][x + 1];
        board[y][x + 1] = t;
        score += settle();
    }
    return score;
}
