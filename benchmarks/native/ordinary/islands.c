static unsigned char links[61][16], counts[61], seen[61], queue[61], depths[61];
long run(void) {
    unsigned short x = 7;
    long check = 0;
    for (short n = 0; n < 70; n++) {
        x = (unsigned short)(x * 53 + 19) % 1201;
        unsigned short a = x % 60, b = x / 20;
        links[a][counts[a]++] = b;
        links[b][counts[b]++] = a;
    }
    for (short start = 0; start < 61; start++) {
        if (seen[start]) continue;
        short head = 0, tail = 1;
        seen[start] = 1; queue[0] = start; depths[0] = 0;
        for (; head < tail; head++) {
            short station = queue[head];
            check += depths[head];
            for (short i = 0; i < counts[station]; i++) {
                short other = links[station][i];
                if (!seen[other]) seen[other] = 1, queue[tail] = other, depths[tail++] = depths[head] + 1;
            }
        }
        check += 1000;
    }
    return check;
}
