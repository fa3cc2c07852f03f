static short largest(const short *heights, short count) {
    short best = 0, lefts[51], tops[51], size = 0;
    for (short right = 0; right <= count; right++) {
        short height = right < count ? heights[right] : 0, left = right;
        while (size && tops[size - 1] >= height) {
            short area;
            left = lefts[--size];
            area = tops[size] * (right - left);
            if (area > best) best = area;
        }
        lefts[size] = left;
        tops[size++] = height;
    }
    return best;
}
long run(void) {
    unsigned short x = 3;
    long check = 0;
    for (short street = 0; street < 8; street++) {
        short heights[50];
        for (short i = 0; i < 50; i++) { x = (unsigned short)(x * 43u + 11) % 701; heights[i] = x % 32 + 1; }
        check += largest(heights, 50);
    }
    return check;
}
