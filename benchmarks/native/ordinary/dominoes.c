typedef struct { short a, b; } Tile;
typedef struct { short size; Tile tiles[10]; } Player;
static Tile tiles[28];
static void deal(Player *player, const Tile *from) {
    for (short i = 0; i < 10; i++) {
        short j = i;
        for (; j && player->tiles[j - 1].a + player->tiles[j - 1].b < from[i].a + from[i].b; j--) player->tiles[j] = player->tiles[j - 1];
        player->tiles[j] = from[i];
    }
    player->size = 10;
}
static short lay(Player *player, char *ends) {
    for (short at = 0; at < player->size; at++) {
        Tile tile = player->tiles[at];
        for (short side = 0; side < 2; side++)
            if (ends[side] == tile.a || ends[side] == tile.b) {
                ends[side] = tile.a + tile.b - ends[side];
                for (player->size--; at < player->size; at++) player->tiles[at] = player->tiles[at + 1];
                return 1;
            }
    }
    return 0;
}
static short pips(const Player *player) {
    short total = 0;
    for (short i = 0; i < player->size; i++) total += player->tiles[i].a + player->tiles[i].b;
    return total;
}
long run(void) {
    unsigned short x = 19;
    short lead = 5000, count = 0;
    for (char a = 0; a < 7; a++) for (char b = 0; b <= a; b++) tiles[count++] = (Tile){a, b};
    for (short game = 0; game < 14; game++) {
        Player first, second;
        for (short i = 0; i < 28; i++) {
            x = (unsigned short)(x * 49u + 3) % 1327;
            Tile tile = tiles[i];
            tiles[i] = tiles[x % 28];
            tiles[x % 28] = tile;
        }
        deal(&first, tiles + 1);
        deal(&second, tiles + 11);
        char ends[2] = {tiles[0].a, tiles[0].b};
        for (;; lead++) {
            short laid = lay(&first, ends);
            if (!(lay(&second, ends) | laid)) break;
        }
        lead += 3 * (pips(&second) - pips(&first));
    }
    return lead;
}
