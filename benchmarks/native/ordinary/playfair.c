static const char message[] = "hidethegoldinthetreestumpbeforedawn";
static const char *const keywords[] = {"playfair", "monarchy", "keyword", "lantern"};
static short find(const char *text, char letter) {
    for (short i = 0; text[i]; i++) if (text[i] == letter) return i;
    return -1;
}
static short add_new(char *square, short size, const char *letters) {
    for (; *letters; letters++) if (find(square, *letters) < 0) { square[size++] = *letters; square[size] = 0; }
    return size;
}
static void encipher(const char *text, const char *square, char *out) {
    for (; text[0] && text[1]; text += 2) {
        unsigned short a = find(square, text[0]), b = find(square, text[1]);
        unsigned short row1 = a / 5, column1 = a % 5, row2 = b / 5, column2 = b % 5;
        if (row1 == row2) { column1 = (unsigned short)(column1 + 1) % 5; column2 = (unsigned short)(column2 + 1) % 5; }
        else if (column1 == column2) { row1 = (unsigned short)(row1 + 1) % 5; row2 = (unsigned short)(row2 + 1) % 5; }
        else { unsigned short other = column1; column1 = column2; column2 = other; }
        *out++ = square[row1 * 5 + column1];
        *out++ = square[row2 * 5 + column2];
    }
    *out = 0;
}
long run(void) {
    long check = 0;
    for (short i = 0; i < 4; i++) {
        static char square[26], once[40], twice[40];
        square[0] = 0;
        add_new(square, add_new(square, 0, keywords[i]), "abcdefghiklmnopqrstuvwxyz");
        encipher(message, square, once);
        encipher(once, square, twice);
        for (short place = 0; twice[place]; place++) check += (short)(place * twice[place]);
    }
    return check;
}
