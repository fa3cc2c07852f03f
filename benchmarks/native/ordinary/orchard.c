typedef struct { short age, vigour; } Tree;
static Tree trees[30];
static short crop(const Tree *tree, short rain) {
    if (tree->age < 3) return 0;
    return (unsigned short)((tree->age < 10 ? tree->age : 10) * tree->vigour * rain) / 50;
}
long run(void) {
    long total = 0;
    for (unsigned short n = 0; n < 30; n++) { trees[n].age = n % 7; trees[n].vigour = 5 + (unsigned short)(n * 3u) % 6; }
    for (unsigned short year = 0; year < 25; year++) {
        short rain = 30 + (unsigned short)(year * 17u) % 41;
        for (Tree *tree = trees; tree < trees + 30; tree++) total += crop(tree, rain);
        for (Tree *tree = trees; tree < trees + 30; tree++) {
            if (++tree->age > 12) tree->vigour--;
            if (!tree->vigour) { tree->age = 0; tree->vigour = 9; }
        }
    }
    return total;
}
