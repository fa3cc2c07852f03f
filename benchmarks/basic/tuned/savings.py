"""Savings grow by monthly interest and a rising deposit."""


def main():
    balance = 500.0
    deposit = 40.0
    for year in range(1, 6):
        for _ in range(12):
            balance = balance * (1 + 0.036 / 12) + deposit
        deposit *= 1.05
        print(f"year {year}: {balance:.2f}")
