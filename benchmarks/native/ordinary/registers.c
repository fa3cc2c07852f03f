enum { SET, ADD, HALVE, LOOP };
typedef struct { char operation, name; short number; } Step;
static const Step program[] = {{SET, 'a', 0}, {SET, 'b', 25}, {SET, 'c', 6}, {ADD, 'a', 7}, {ADD, 'c', -1}, {LOOP, 'c', -2},
    {HALVE, 'a', 0}, {ADD, 'b', -1}, {LOOP, 'b', -6}};
long run(void) {
    static long registers[4];
    long steps = 0;
    for (short at = 0; at < 9; ) {
        const Step *step = program + at;
        long *value = registers + (step->name - 'a');
        steps++;
        if (step->operation == SET) *value = step->number;
        else if (step->operation == ADD) *value += step->number;
        else if (step->operation == HALVE) *value >>= 1;
        else if (*value) { at += step->number; continue; }
        at++;
    }
    return registers[0] * 1000 + steps;
}
