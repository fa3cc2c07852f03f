static char board[8][8] = {"r..qk..r", "pp..bppp", "..n.pn..", "...p.b..", "..PP....", "..N.PN..", "PP..BPPP", "R.BQ.RK."};
static const signed char ways[8][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
static short is_upper(char sign) { return sign >= 'A' && sign <= 'Z'; }
static short moves(short x, short y) {
    char piece = board[y][x], kind = is_upper(piece) ? piece + 32 : piece;
    short count = 0, end = kind == 'r' ? 4 : kind == 'b' || kind == 'q' ? 8 : 0;
    for (short way = kind == 'b' ? 4 : 0; way < end; way++) {
        short dx = ways[way][0], dy = ways[way][1];
        for (short u = x + dx, v = y + dy; u >= 0 && u < 8 && v >= 0 && v < 8; u += dx, v += dy) {
            if (board[v][u] != '.') { count += is_upper(board[v][u]) != is_upper(piece); break; }
            count++;
        }
    }
    return count;
}
long run(void) {
    long check = 0;
    for (short x = 0; x < 8; x++)
        for (short y = 1; y < 8; y += 5) {
            board[y][x] = '.';
            for (short v = 0; v < 8; v++) for (short u = 0; u < 8; u++) if (board[v][u] != '.') check += moves(u, v);
        }
    return check;
}
