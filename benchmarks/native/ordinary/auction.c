typedef struct { short price, amount; } Order;
typedef struct { short count; Order orders[160]; } Book;
static Book bids, asks;
static void place(Book *book, Order order, short sign) {
    short at = 0;
    while (at < book->count && !(sign > 0 ? order.price > book->orders[at].price : order.price < book->orders[at].price)) at++;
    for (short i = book->count++; i > at; i--) book->orders[i] = book->orders[i - 1];
    book->orders[at] = order;
}
static void take(Book *book, short amount) {
    if (book->orders[0].amount -= amount) return;
    book->count--;
    for (short i = 0; i < book->count; i++) book->orders[i] = book->orders[i + 1];
}
long run(void) {
    unsigned short x = 11;
    long turnover = 0;
    for (short n = 0; n < 160; n++) {
        x = (unsigned short)(x * 61u + 7) % 1009;
        Order order = {90 + x % 21, 1 + x % 9};
        if (x % 2) place(&bids, order, 1); else place(&asks, order, -1);
        while (bids.count && asks.count && bids.orders[0].price >= asks.orders[0].price) {
            short amount = bids.orders[0].amount < asks.orders[0].amount ? bids.orders[0].amount : asks.orders[0].amount;
            turnover += amount * asks.orders[0].price;
            take(&bids, amount);
            take(&asks, amount);
        }
    }
    return turnover + bids.count - asks.count;
}
