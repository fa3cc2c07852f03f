static const char *const phrases[] = {"A man, a plan, a canal: Panama", "We never saw a level kayak race car", "Step on no pets in the noon refer"};
static char letters[40], best[40];
static short longest(short size) {
    short most = 0;
    for (short middle = 0; middle < 2 * size - 1; middle++) {
        short left = middle >> 1, right = (middle + 1) >> 1;
        while (left >= 0 && right < size && letters[left] == letters[right]) { left--; right++; }
        if (right - left - 1 > most) {
            most = right - left - 1;
            for (short i = 0; i < most; i++) best[i] = letters[left + 1 + i];
        }
    }
    return most;
}
long run(void) {
    long check = 0;
    for (short skipped = 0; skipped < 10; skipped++)
        for (short i = 0; i < 3; i++) {
            short size = 0;
            for (const char *p = phrases[i] + skipped; *p; p++)
                if (*p >= 'a' && *p <= 'z') letters[size++] = *p;
                else if (*p >= 'A' && *p <= 'Z') letters[size++] = *p + 32;
            size = longest(size);
            check += size * best[0];
        }
    return check;
}
