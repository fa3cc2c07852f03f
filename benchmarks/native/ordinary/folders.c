typedef struct Entry { short is_folder, bytes; struct Entry *first, *next; } Entry;
static Entry pool[121], *folders[121];
static long size(const Entry *self) {
    long total = 0;
    if (!self->is_folder) return self->bytes;
    for (const Entry *entry = self->first; entry; entry = entry->next) total += size(entry);
    return total;
}
static short depth(const Entry *self) {
    short most = 0;
    if (!self->is_folder) return 0;
    for (const Entry *entry = self->first; entry; entry = entry->next) {
        short its = depth(entry);
        if (its > most) most = its;
    }
    return 1 + most;
}
long run(void) {
    unsigned short x = 41, count = 1;
    long total = 0;
    folders[0] = pool;
    pool[0].is_folder = 1;
    for (Entry *entry = pool + 1; entry < pool + 121; entry++) {
        Entry *parent;
        x = (unsigned short)(x * 53 + 9) % 601;
        entry->is_folder = x % 4 == 0; entry->bytes = x * 3; entry->first = 0;
        parent = folders[x % count];
        entry->next = parent->first; parent->first = entry;
        if (entry->is_folder) folders[count++] = entry;
    }
    for (short at = 0; at < count; at++) total += size(folders[at]) * depth(folders[at]);
    return total;
}
