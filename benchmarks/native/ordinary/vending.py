"""A vending machine takes coins, sells what it has and gives change."""


class SoldOut(Exception):
    pass


class Slot:
    def __init__(self, price, count):
        self.price = price
        self.count = count


class Machine:
    def __init__(self):
        self.slots = [Slot(65 + 15 * n, 12) for n in range(6)]
        self.credit = 0
        self.coins_paid = 0

    def buy(self, number):
        slot = self.slots[number]
        if slot.count == 0:
            raise SoldOut
        if self.credit < slot.price:
            return False
        slot.count -= 1
        self.credit -= slot.price
        self.refund()
        return True

    def refund(self):
        for coin in (50, 20, 10, 5):
            while self.credit >= coin:
                self.credit -= coin
                self.coins_paid += 1


def main():
    machine = Machine()
    x = 3
    sold = refused = 0
    for visit in range(400):
        x = (x * 21 + 5) % 997
        machine.credit += (10, 20, 50, 100)[x % 4]
        try:
            sold += machine.buy(x % 6)
        except SoldOut:
            refused += 1
            machine.refund()
        if visit % 200 == 199:
            for slot in machine.slots:
                slot.count = 12
    print(sold * 100000 + refused * 1000 + machine.coins_paid)


if __name__ == "__main__":
    main()
