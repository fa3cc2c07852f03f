static const char letters[] = {1, 3, 9, 25, 17, 11, 27, 19, 10, 26, 5, 7, 13, 29, 21, 15, 31, 23, 14, 30, 37, 39, 58, 45, 61, 53};
static const char *const sentences[] = {"Platform 12 is to the Left", "Lift to floors 3 and 40", "Pull the Red cord for help", "Room 101 is shut"};
static short cells_of(const char *sentence, char *cells) {
    short size = 0;
    for (char sign, is_counting = 0; (sign = *sentence++);) {
        char is_digit = sign >= '0' && sign <= '9';
        if (is_digit) {
            if (!is_counting) cells[size++] = 60;
            cells[size++] = letters["jabcdefghi"[sign - '0'] - 'a'];
        } else if (sign >= 'A' && sign <= 'Z') { cells[size++] = 32; cells[size++] = letters[sign - 'A']; }
        else cells[size++] = sign >= 'a' && sign <= 'z' ? letters[sign - 'a'] : 0;
        is_counting = is_digit;
    }
    return size;
}
long run(void) {
    long dots = 0;
    for (short copy = 0; copy < 24; copy++) {
        char cells[60];
        short size = cells_of(sentences[copy % 4], cells);
        for (short i = 0; i < size; i++) for (char cell = cells[i]; cell; cell >>= 1) dots += cell & 1;
    }
    return dots;
}
