enum { SWITCH, AND, OR, XOR };
typedef struct Gate { char kind, on; struct Gate *left, *right; } Gate;
static Gate gates[22];
static Gate *unused = gates;
static Gate *make(char kind, Gate *left, Gate *right) { *unused = (Gate){kind, 0, left, right}; return unused++; }
static char value(const Gate *gate) {
    switch (gate->kind) {
    case SWITCH: return gate->on;
    case AND: return value(gate->left) && value(gate->right);
    case OR: return value(gate->left) || value(gate->right);
    default: return value(gate->left) != value(gate->right);
    }
}
long run(void) {
    Gate *switches[6], *outputs[4], *carry;
    long check = 0;
    for (short i = 0; i < 6; i++) switches[i] = make(SWITCH, 0, 0);
    carry = make(SWITCH, 0, 0);
    for (short i = 0; i < 3; i++) {
        Gate *a = switches[i], *b = switches[i + 3], *half = make(XOR, a, b);
        outputs[i] = make(XOR, half, carry);
        carry = make(OR, make(AND, a, b), make(AND, half, carry));
    }
    outputs[3] = carry;
    for (short setting = 0; setting < 64; setting++) {
        short sum = 0;
        for (short bit = 0; bit < 6; bit++) switches[bit]->on = setting >> bit & 1;
        for (short bit = 0; bit < 4; bit++) if (value(outputs[bit])) sum += 1 << bit;
        check += setting * sum;
    }
    return check;
}
