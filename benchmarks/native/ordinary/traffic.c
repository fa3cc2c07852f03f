enum { ROAD = 120, TOP_SPEED = 5, CARS = 24 };
static struct Car { short place, speed; } cars[CARS];
long run(void) {
    unsigned short x = 9;
    short travelled = 0, stops = 0;
    for (short at = 0; at < CARS; at++) { cars[at].place = at * 5; cars[at].speed = 0; }
    for (short turn = 0; turn < 50; turn++) {
        for (unsigned short number = 0; number < CARS; number++) {
            struct Car *car = &cars[number], *ahead = &cars[(unsigned short)(number + 1) % CARS];
            short gap = (unsigned short)(ahead->place - car->place + ROAD) % ROAD - 1;
            if (car->speed < TOP_SPEED) car->speed++;
            if (car->speed > gap) car->speed = gap;
            x = (unsigned short)(x * 17 + 3) % 1013;
            if (car->speed && x < 250) car->speed--;
        }
        for (struct Car *car = cars; car < cars + CARS; car++) {
            car->place = (unsigned short)(car->place + car->speed) % ROAD;
            travelled += car->speed;
            stops += car->speed == 0;
        }
    }
    return travelled * 1000L + stops;
}
