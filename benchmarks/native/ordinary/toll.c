typedef struct Car { struct Car *next; short plate, minute; } Car;
static Car cars[60], *buckets[32];
long run(void) {
    Car *unused = cars, *spare = 0;
    long takings = 0;
    short inside = 0, busiest = 0;
    unsigned short x = 2;
    for (short minute = 0; minute < 500; minute++) {
        x = (unsigned short)(x * 41u + 29) % 1571;
        short plate = 1000 + x % 60 * 37;
        Car **link = buckets + (plate & 31), *car;
        while ((car = *link) && car->plate != plate) link = &car->next;
        if (car) {
            takings += 2 + (unsigned short)(minute - car->minute) / 15;
            *link = car->next;
            car->next = spare;
            spare = car;
            inside--;
        } else {
            if ((car = spare)) spare = car->next; else car = unused++;
            *(*link = car) = (Car){0, plate, minute};
            if (++inside > busiest) busiest = inside;
        }
    }
    return takings * 100 + busiest;
}
