typedef struct { short urgency, arrival, length; } Patient;
static Patient waiting[400];
static short size;
static short before(const Patient *a, const Patient *b) { return a->urgency != b->urgency ? a->urgency < b->urgency : a->arrival < b->arrival; }
static void push(Patient patient) {
    short at = size++;
    for (; at && before(&patient, waiting + ((at - 1) >> 1)); at = (at - 1) >> 1) waiting[at] = waiting[(at - 1) >> 1];
    waiting[at] = patient;
}
static Patient pop(void) {
    Patient first = waiting[0], last = waiting[--size];
    short at = 0;
    for (short child; (child = 2 * at + 1) < size; at = child) {
        if (child + 1 < size && before(waiting + child + 1, waiting + child)) child++;
        if (!before(waiting + child, &last)) break;
        waiting[at] = waiting[child];
    }
    waiting[at] = last;
    return first;
}
long run(void) {
    short free_at[2] = {0, 0};
    unsigned short x = 13;
    long waited = 0;
    for (short minute = 0; minute < 400; minute++) {
        x = (unsigned short)(x * 45u + 7) % 1423;
        if (x % 3 == 0) push((Patient){x % 5, minute, 3 + x % 8});
        for (short doctor = 0; doctor < 2; doctor++)
            if (size && free_at[doctor] <= minute) {
                Patient patient = pop();
                free_at[doctor] = minute + patient.length;
                waited += (minute - patient.arrival) * (5 - patient.urgency);
            }
    }
    return waited * 100 + size;
}
