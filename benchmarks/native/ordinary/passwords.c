static const char *const passwords[] = {"hunter2", "Tr0ub4dor&3", "correct horse battery", "Password123", "aaaBBB111!!!", "x9$Lm2#qRz", "qwerty"};
static const char *const common[] = {"password", "qwerty", "123", "abc", "hunter"};
static short length(const char *text) { short size = 0; while (text[size]) size++; return size; }
static short contains(const char *text, const char *word) {
    for (; *text; text++) {
        short i = 0;
        while (word[i] && text[i] == word[i]) i++;
        if (!word[i]) return 1;
    }
    return 0;
}
static short strength(const char *password) {
    char plain[24], lower = 0, upper = 0, digit = 0, other = 0;
    short size = length(password), score = size * 2;
    for (short i = 0; i < size; i++) {
        char sign = password[i];
        if (sign >= 'a' && sign <= 'z') lower = 1;
        else if (sign >= 'A' && sign <= 'Z') { upper = 1; sign += 32; }
        else if (sign >= '0' && sign <= '9') digit = 1;
        else other = 1;
        plain[i] = sign;
    }
    plain[size] = 0;
    score += (lower && upper ? 10 : 0) + (digit ? 5 : 0) + (other ? 8 : 0);
    for (short i = 0; i < 5; i++) if (contains(plain, common[i])) score -= 3 * length(common[i]);
    for (short at = 1; at < size; at++) if (password[at] == password[at - 1]) score -= 2;
    return score > 0 ? score : 0;
}
long run(void) {
    long check = 0;
    for (short cut = 0; cut < 6; cut++) for (short i = 0; i < 7; i++) check += strength(passwords[i] + cut) * (cut + 1);
    return check;
}
