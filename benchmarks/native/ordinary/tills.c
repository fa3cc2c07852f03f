static struct Queue { short head, length, scanned; char items[32]; } queues[4];
long run(void) {
    unsigned short x = 55;
    short waiting = 0, served = 0;
    for (short tick = 0; tick < 300; tick++) {
        x = (unsigned short)(x * 23 + 19) % 1301;
        if (x % 3 == 0) {
            struct Queue *best = queues;
            for (struct Queue *queue = queues + 1; queue < queues + 4; queue++)
                if (queue->length < best->length) best = queue;
            best->items[(best->head + best->length++) & 31] = 2 + x % 20;
        }
        for (struct Queue *queue = queues; queue < queues + 4; queue++) {
            if (!queue->length) continue;
            if (++queue->scanned == queue->items[queue->head]) {
                queue->head = (queue->head + 1) & 31; queue->length--; queue->scanned = 0;
                served++;
            }
            waiting += queue->length;
        }
    }
    return waiting * 1000L + served;
}
