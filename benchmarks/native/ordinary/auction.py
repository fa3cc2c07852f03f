"""Match buyers and sellers in an order book."""


class Order:
    def __init__(self, price, amount):
        self.price = price
        self.amount = amount


def place(book, order, is_better):
    at = 0
    while at < len(book) and not is_better(order.price, book[at].price):
        at += 1
    book.insert(at, order)


def main():
    bids, asks = [], []
    x = 11
    turnover = 0
    for _ in range(160):
        x = (x * 61 + 7) % 1009
        order = Order(90 + x % 21, 1 + x % 9)
        if x % 2:
            place(bids, order, lambda a, b: a > b)
        else:
            place(asks, order, lambda a, b: a < b)
        while bids and asks and bids[0].price >= asks[0].price:
            amount = min(bids[0].amount, asks[0].amount)
            turnover += amount * asks[0].price
            for book in (bids, asks):
                book[0].amount -= amount
                if book[0].amount == 0:
                    book.pop(0)
    print(turnover + len(bids) - len(asks))


if __name__ == "__main__":
    main()
