static short count(const short *dice, short face) {
    short found = 0;
    for (short i = 0; i < 5; i++) found += dice[i] == face;
    return found;
}
static short best_score(const short *dice) {
    short of_face[7], counts[6], run = 0, longest = 0, sum = 0, highest = 0;
    for (short i = 0; i < 6; i++) {
        short j = i, found = of_face[i + 1] = count(dice, i + 1);
        for (; j && counts[j - 1] < found; j--) counts[j] = counts[j - 1];
        counts[j] = found;
    }
    if (counts[0] == 5) return 50;
    for (short face = 1; face < 7; face++) { run = of_face[face] ? run + 1 : 0; if (run > longest) longest = run; }
    if (longest >= 4) return 10 * longest - 10;
    for (short i = 0; i < 5; i++) { sum += dice[i]; if (dice[i] > highest) highest = dice[i]; }
    if (counts[0] == 3 && counts[1] == 2) return sum > 25 ? sum : 25;
    return counts[0] >= 3 ? sum : highest * of_face[highest];
}
long run(void) {
    unsigned short x = 6;
    long total = 0;
    for (short throw = 0; throw < 120; throw++) {
        short dice[5];
        for (short i = 0; i < 5; i++) { x = (unsigned short)(x * 33u + 41) % 1949; dice[i] = 1 + x % 6; }
        total += best_score(dice);
    }
    return total;
}
