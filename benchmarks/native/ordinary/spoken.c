static const char *const small[] = {"", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"};
static const char *const tens[] = {"", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"};
/* Not inlined: gcc would then store words at odd addresses. */
__attribute__((noinline)) static char *add(char *to, const char *text) { while ((*to = *text++)) to++; return to; }
static char *words(char *to, unsigned short number) {
    if (number < 20) return add(to, small[number]);
    if (number < 100) { to = add(to, tens[number / 10]); return number % 10 ? add(add(to, "-"), small[number % 10]) : to; }
    if (number < 1000) { to = add(add(to, small[number / 100]), " hundred"); return number % 100 ? words(add(to, " and "), number % 100) : to; }
    to = add(words(to, number / 1000), " thousand");
    return number % 1000 ? words(add(to, " "), number % 1000) : to;
}
long run(void) {
    long letters = 0;
    for (short number = 1; number < 30000; number += 293) {
        char text[80];
        words(text, number);
        for (char *at = text; *at; at++) letters += (*at >= 'a' && *at <= 'z') || (*at >= 'A' && *at <= 'Z');
    }
    return letters;
}
