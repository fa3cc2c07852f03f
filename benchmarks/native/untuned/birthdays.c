static char seen[365];
static short tally[31];
long run(void) {
    unsigned short x = 404;
    short total = 0;
    for (short party = 0; party < 30; party++) {
        unsigned short guests = 0;
        for (short day = 0; day < 365; day++) seen[day] = 0;
        for (;; guests++) {
            x = (unsigned short)(x * 13 + 101) % 2477;
            if (seen[x % 365]) break;
            seen[x % 365] = 1;
        }
        tally[guests / 12]++;
    }
    for (short dozen = 0; dozen < 31; dozen++) total += (short)((dozen + 1) * (dozen + 1)) * tally[dozen];
    return total;
}
