static void flip(char *stack, short count) {
    for (char *low = stack, *high = stack + count - 1; low < high; low++, high--) {
        char other = *low;
        *low = *high; *high = other;
    }
}
static short flips_needed(char *stack, short length) {
    short flips = 0;
    for (short size = length; size > 1; size--) {
        short largest = 0;
        for (short at = 1; at < size; at++)
            if (stack[at] > stack[largest]) largest = at;
        if (largest != size - 1) {
            if (largest) { flip(stack, largest + 1); flips++; }
            flip(stack, size);
            flips++;
        }
    }
    return flips;
}
long run(void) {
    long total = 0;
    char stack[18];
    for (short step = 2; step < 12; step++) {
        for (short n = 1; n < 19; n++) stack[n - 1] = (unsigned short)(n * step) % 23;
        total += (short)(flips_needed(stack, 18) * step);
        total += stack[5];
    }
    return total;
}
