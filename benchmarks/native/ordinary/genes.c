static short is_codon(const char *at, const char *codon) { return at[0] == codon[0] && at[1] == codon[1] && at[2] == codon[2]; }
static short genes(const char *strand, short size) {
    short total = 0;
    for (short start = 0; start < size - 2; start++) {
        if (!is_codon(strand + start, "ATG")) continue;
        for (short end = start + 3; end < size - 2; end += 3)
            if (is_codon(strand + end, "TAA") || is_codon(strand + end, "TAG") || is_codon(strand + end, "TGA")) { total += end - start; break; }
    }
    return total;
}
static char pair(char base) { return base == 'A' ? 'T' : base == 'T' ? 'A' : base == 'C' ? 'G' : 'C'; }
long run(void) {
    unsigned short x = 9;
    long check = 0;
    for (short sample = 0; sample < 8; sample++) {
        char strand[180], other[180];
        for (short i = 0; i < 180; i++) { x = (unsigned short)(x * 29u + 17) % 2003; strand[i] = "ACGT"[x % 4]; }
        for (short i = 0; i < 180; i++) other[i] = pair(strand[179 - i]);
        check += genes(strand, 180) * 3 + genes(other, 180);
        for (short i = 0; i < 180; i++) check += strand[i] == 'G' || strand[i] == 'C';
    }
    return check;
}
