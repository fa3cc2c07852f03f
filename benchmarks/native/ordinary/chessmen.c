static char board[8][9] = {"r.bqk..r", "pp..bppp", "..n.pn..", "..pp....", "...P.B..", "..P.PN..", "PP.N.PPP", "R..QKB.R"};
static const signed char ways[16][2] = {{1,0},{-1,0},{0,1},{0,-1},{1,1},{1,-1},{-1,1},{-1,-1},
    {1,2},{2,1},{-1,2},{-2,1},{1,-2},{2,-1},{-1,-2},{-2,-1}};
typedef struct { char x, y, nx, ny; } Move;
static Move first[128], second[128];
static short upper(char c) { return c >= 'A' && c <= 'Z'; }
static short moves(Move *found, short white) {
    short n = 0;
    for (short y = 0; y < 8; y++)
        for (short x = 0; x < 8; x++) {
            char piece = board[y][x];
            short from, to;
            if (piece == '.' || upper(piece) != white) continue;
            piece |= 32;
            if (piece == 'r') from = 0, to = 4;
            else if (piece == 'b') from = 4, to = 8;
            else if (piece == 'q' || piece == 'k') from = 0, to = 8;
            else if (piece == 'n') from = 8, to = 16;
            else continue;
            for (; from < to; from++) {
                short dx = ways[from][0], dy = ways[from][1];
                for (short nx = x + dx, ny = y + dy; nx >= 0 && nx < 8 && ny >= 0 && ny < 8; nx += dx, ny += dy) {
                    char there = board[ny][nx];
                    if (there == '.' || upper(there) != white) found->x = x, found->y = y, found->nx = nx, found->ny = ny, found++, n++;
                    if (there != '.' || piece == 'k' || piece == 'n') break;
                }
            }
        }
    return n;
}
long run(void) {
    long total = 0;
    Move *m = first;
    for (short n = moves(first, 1); n; n--, m++) {
        char *from = &board[(short)m->y][(short)m->x], *to = &board[(short)m->ny][(short)m->nx], taken = *to;
        *to = *from; *from = '.';
        total += moves(second, 0);
        *from = *to; *to = taken;
    }
    return total;
}
