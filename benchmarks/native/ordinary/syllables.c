static const char *const lines[] = {"The little boat came sailing home at eve", "A purple cloud lay over the quiet lake",
    "Nobody saw the heron rise and leave", "And only ripples followed in its wake"};
static short syllables(const char *word, short size) {
    short count = 0, was_vowel = 0;
    for (short i = 0; i < size; i++) {
        short is_vowel = 0;
        for (const char *vowel = "aeiouy"; *vowel; vowel++) if (*vowel == word[i]) { is_vowel = 1; break; }
        count += is_vowel && !was_vowel;
        was_vowel = is_vowel;
    }
    if (word[size - 1] == 'e' && !(size > 1 && word[size - 2] == 'l')) count--;
    return count > 1 ? count : 1;
}
long run(void) {
    long check = 0;
    for (short reading = 0; reading < 20; reading++) {
        short total = 0;
        for (const char *at = lines[reading % 4]; *at; at += *at == ' ') {
            char word[16];
            short size = 0;
            for (; *at && *at != ' '; at++) word[size++] = *at >= 'A' && *at <= 'Z' ? *at + 32 : *at;
            total += syllables(word, size);
        }
        check += reading * total;
    }
    return check;
}
