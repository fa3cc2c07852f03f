static const char *const names[] = {"player_health", "max_enemy_count", "x", "draw_title_screen", "is_game_over", "high_score_table_row"};
static short to_camel(const char *name, char *out) {
    short size = 0, starts_word = 0;
    for (; *name; name++) {
        if (*name == '_') starts_word = 1;
        else { out[size++] = starts_word && *name >= 'a' && *name <= 'z' ? *name - 32 : *name; starts_word = 0; }
    }
    out[size] = 0;
    return size;
}
static void to_snake(const char *name, char *out) {
    for (; *name; name++) {
        char letter = *name;
        if (letter >= 'A' && letter <= 'Z') { *out++ = '_'; letter += 32; }
        *(volatile char *)out++ = letter;
    }
    *out = 0;
}
static short is_same(const char *a, const char *b) {
    while (*a && *a == *b) a++, b++;
    return *a == *b;
}
long run(void) {
    long check = 0;
    for (unsigned short turn = 0; turn < 36; turn++) {
        char camel[32], snake[32];
        const char *name = names[turn % 6];
        short size = to_camel(name, camel);
        to_snake(camel, snake);
        if (is_same(snake, name)) check += (short)(turn * size);
    }
    return check;
}
