"""Post payments to accounts, and refuse those that would overdraw."""


class OverdrawnError(Exception):
    pass


class Account:
    def __init__(self, balance):
        self.balance = balance
        self.history = []

    def post(self, amount):
        if self.balance + amount < 0:
            raise OverdrawnError(amount)
        self.balance += amount
        self.history.append(amount)


def payments(count):
    x = 5
    for _ in range(count):
        x = (x * 73 + 41) % 1009
        yield x % 6, x // 6 % 6, x % 90


def main():
    accounts = [Account(100) for _ in range(6)]
    refused = 0
    for payer, payee, amount in payments(300):
        try:
            accounts[payer].post(-amount)
        except OverdrawnError:
            refused += 1
        else:
            accounts[payee].post(amount)
    print(refused * 10000 + sum(max(account.history[-5:]) for account in accounts))


if __name__ == "__main__":
    main()
