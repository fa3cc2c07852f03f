"""Count the months that it takes to pay off loans."""


class Loan:
    def __init__(self, amount, percent):
        self.owed = float(amount)
        self.rate = percent / 1200

    def pay(self, amount):
        self.owed += self.owed * self.rate - amount


def main():
    months = 0
    for percent in range(2, 9):
        loan = Loan(9000, percent)
        while loan.owed > 0:
            loan.pay(275.5)
            months += 1
    print(months)


if __name__ == "__main__":
    main()
