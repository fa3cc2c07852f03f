typedef struct { short pay, deadline; } Job;
static Job jobs[48], order[48];
static short earnings(short days) {
    char taken[30];
    short total = 0;
    for (short day = 0; day < days; day++) taken[day] = 0;
    for (short i = 0; i < 48; i++) {
        Job job = jobs[i];
        short at = i;
        for (; at && (order[at - 1].pay != job.pay ? order[at - 1].pay < job.pay : order[at - 1].deadline < job.deadline); at--)
            order[at] = order[at - 1];
        order[at] = job;
    }
    for (short i = 0; i < 48; i++) {
        short day = (order[i].deadline < days ? order[i].deadline : days) - 1;
        while (day >= 0 && taken[day]) day--;
        if (day >= 0) { taken[day] = 1; total += order[i].pay; }
    }
    return total;
}
long run(void) {
    long check = 0;
    for (unsigned short n = 0; n < 48; n++) { jobs[n].pay = (unsigned short)(n * 47u) % 101 + 10; jobs[n].deadline = (unsigned short)(n * 13u) % 29 + 1; }
    for (short days = 10; days <= 30; days += 10) check += earnings(days);
    return check;
}
