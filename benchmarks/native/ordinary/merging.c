static short numbers[100], merged[100];
static long sort_and_count(short *items, short size) {
    short middle = size / 2, i = 0, j = middle, k = 0;
    long count;
    if (size <= 1) return 0;
    count = sort_and_count(items, middle) + sort_and_count(items + middle, size - middle);
    while (i < middle && j < size) {
        if (items[i] <= items[j]) merged[k++] = items[i++];
        else { merged[k++] = items[j++]; count += middle - i; }
    }
    while (i < middle) merged[k++] = items[i++];
    while (j < size) merged[k++] = items[j++];
    for (i = 0; i < size; i++) items[i] = merged[i];
    return count;
}
long run(void) {
    long count;
    for (unsigned short n = 0; n < 100; n++) numbers[n] = (unsigned short)(n * 73u) % 151;
    count = sort_and_count(numbers, 100);
    return count * 1000 + numbers[50];
}
