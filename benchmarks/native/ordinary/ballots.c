static const char *const parties[] = {"Farmers", "Guilds", "Abbey", "Harbour", "Crown"};
static void seats_for(const unsigned short *votes, short seats, unsigned short *won) {
    for (short party = 0; party < 5; party++) won[party] = 0;
    while (seats--) {
        short winner = 0, best = -1;
        for (short party = 0; party < 5; party++) {
            short average = votes[party] / (unsigned short)(won[party] + 1);
            if (average > best) { best = average; winner = party; }
        }
        won[winner]++;
    }
}
long run(void) {
    unsigned short x = 12, votes[5], won[5];
    short check = 0;
    for (short ward = 0; ward < 6; ward++) {
        for (short party = 0; party < 5; party++) votes[party] = 0;
        for (short box = 0; box < 40; box++) { x = (unsigned short)(x * 33 + 7) % 941; votes[x % 5] += x / 10; }
        seats_for(votes, 7 + ward, won);
        for (short party = 0; party < 5; party++) {
            short length = 0;
            while (parties[party][length]) length++;
            check += won[party] * length * (ward + 1);
        }
    }
    return check;
}
