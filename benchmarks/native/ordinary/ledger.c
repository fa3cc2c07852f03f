typedef struct { short balance, count, history[300]; } Account;
static Account accounts[6];
static short post(Account *a, short amount) {
    if ((short)(a->balance + amount) < 0) return 0;
    a->balance += amount;
    a->history[a->count++] = amount;
    return 1;
}
long run(void) {
    unsigned short x = 5;
    long refused = 0, sum = 0;
    for (short i = 0; i < 6; i++) accounts[i].balance = 100;
    for (short i = 0; i < 300; i++) {
        x = ((unsigned long)x * 73 + 41) % 1009;
        short amount = x % 90;
        if (post(&accounts[x % 6], -amount)) post(&accounts[(unsigned short)(x / 6) % 6], amount);
        else refused++;
    }
    for (Account *a = accounts; a < accounts + 6; a++) {
        short best = a->history[a->count - 1];
        for (short i = a->count < 5 ? 0 : a->count - 5; i < a->count; i++) if (a->history[i] > best) best = a->history[i];
        sum += best;
    }
    return refused * 10000 + sum;
}
