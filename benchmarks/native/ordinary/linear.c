enum { SIZE = 6 };
static double cells[SIZE][SIZE + 1];
static void solve(double **rows, double *values) {
    for (short column = 0; column < SIZE; column++) {
        short pivot = column;
        for (short row = column + 1; row < SIZE; row++)
            if (__builtin_fabs(rows[row][column]) > __builtin_fabs(rows[pivot][column])) pivot = row;
        double *top = rows[pivot];
        rows[pivot] = rows[column];
        rows[column] = top;
        for (short row = column + 1; row < SIZE; row++) {
            double factor = rows[row][column] / top[column];
            for (short at = column; at <= SIZE; at++) rows[row][at] -= factor * top[at];
        }
    }
    for (short row = SIZE - 1; row >= 0; row--) {
        double known = 0;
        for (short at = row + 1; at < SIZE; at++) known += rows[row][at] * values[at];
        values[row] = (rows[row][SIZE] - known) / rows[row][row];
    }
}
long run(void) {
    double x = 0.37;
    long check = 0;
    for (short n = 0; n < 3; n++) {
        double *rows[SIZE], values[SIZE];
        for (short row = 0; row < SIZE; row++) {
            rows[row] = cells[row];
            for (short at = 0; at <= SIZE; at++) { x = 3.9 * x * (1.0 - x); cells[row][at] = x - 0.5; }
        }
        solve(rows, values);
        for (short row = 0; row < SIZE; row++) check = check * 2 + (values[row] > 0.1);
    }
    return check;
}
