static unsigned char images[2][16][24];
long run(void) {
    unsigned char (*image)[24] = images[0], (*result)[24] = images[1], (*old)[24];
    long edges = 0;
    for (unsigned short y = 0; y < 16; y++) for (unsigned short x = 0; x < 24; x++) image[y][x] = (x / 6 + y / 4) % 2 ? 255 : 20;
    for (short round = 0; round < 5; round++) {
        for (short y = 0; y < 16; y++) for (short x = 0; x < 24; x++) result[y][x] = image[y][x];
        for (short y = 1; y < 15; y++)
            for (short x = 1; x < 23; x++)
                result[y][x] = (image[y - 1][x] + image[y + 1][x] + image[y][x - 1] + image[y][x + 1] + 4 * image[y][x]) >> 3;
        old = image; image = result; result = old;
        for (short y = 0; y < 16; y++)
            for (short x = 1; x < 24; x++) { short step = image[y][x] - image[y][x - 1]; edges += step > 30 || step < -30; }
    }
    return edges;
}
