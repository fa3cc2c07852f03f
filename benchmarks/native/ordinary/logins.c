static const char log[] = "08:05 ana in\n08:20 bo in\n08:47 carmen in\n09:10 ana out\n09:12 dmitri in\n09:55 bo out\n"
    "10:01 ana in\n10:30 dmitri out\n11:15 eun in\n11:40 carmen out\n12:02 bo in\n12:45 ana out\n13:20 eun out\n"
    "13:21 dmitri in\n14:08 bo out\n15:33 dmitri out";
typedef struct { char name[12]; short since, minutes; } User;
static short same(const char *a, const char *b) { for (; *a && *a == *b; a++, b++) {} return *a == *b; }
static const char *word(const char *at, char *to) {
    while (*at > ' ') *to++ = *at++;
    *to = 0;
    return *at ? at + 1 : at;
}
static short number(const char *at) {
    short value = 0;
    while (*at >= '0' && *at <= '9') value = value * 10 + *at++ - '0';
    return value;
}
static short busiest(short until) {
    User users[16];
    short count = 0, online = 0, most = 0;
    for (const char *at = log; *at;) {
        char clock[8], event[8];
        User *user = users;
        at = word(word(word(at, clock), users[count].name), event);
        short now = number(clock) * 60 + number(clock + 3);
        if (now > until) break;
        while (!same(user->name, users[count].name)) user++;
        if (user == users + count) { user->minutes = 0; count++; }
        if (same(event, "in")) { user->since = now; online++; } else { user->minutes += now - user->since; online--; }
    }
    for (short i = 0; i < count; i++) if (users[i].minutes > most) most = users[i].minutes;
    return most + online;
}
long run(void) {
    long total = 0;
    for (short hour = 9; hour < 20; hour++) total += busiest(hour * 60);
    return total;
}
