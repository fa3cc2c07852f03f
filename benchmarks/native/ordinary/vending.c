typedef struct { short price, count; } Slot;
typedef struct { Slot slots[6]; short credit, coins_paid; } Machine;
static Machine machine;
static void refund(Machine *self) {
    static const short coins[] = {50, 20, 10, 5};
    for (short at = 0; at < 4; at++)
        while (self->credit >= coins[at]) { self->credit -= coins[at]; self->coins_paid++; }
}
static short buy(Machine *self, short number) {
    Slot *slot = &self->slots[number];
    if (!slot->count) return -1;
    if (self->credit < slot->price) return 0;
    slot->count--;
    self->credit -= slot->price;
    refund(self);
    return 1;
}
long run(void) {
    static const short given[] = {10, 20, 50, 100};
    unsigned short x = 3;
    short sold = 0, refused = 0;
    for (short n = 0; n < 6; n++) { machine.slots[n].price = 65 + 15 * n; machine.slots[n].count = 12; }
    for (unsigned short visit = 0; visit < 400; visit++) {
        short answer;
        x = (unsigned short)(x * 21 + 5) % 997;
        machine.credit += given[x % 4];
        if ((answer = buy(&machine, x % 6)) < 0) { refused++; refund(&machine); } else sold += answer;
        if (visit % 200 == 199)
            for (short n = 0; n < 6; n++) machine.slots[n].count = 12;
    }
    return sold * 100000L + refused * 1000L + machine.coins_paid;
}
