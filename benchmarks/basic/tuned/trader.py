"""Buy what is cheapest against its usual price, and sell what is dear."""

GOODS = ["silk", "tea", "salt", "wine"]
USUAL = [90, 40, 12, 55]


def main() -> None:
    cash, seed = 300, 3
    hold = [0] * len(GOODS)
    for day in range(1, 9):
        prices = []
        for usual in USUAL:
            seed = (seed * 37 + 11) % 101
            prices.append(usual * (50 + seed) // 100)
        for good, price in enumerate(prices):
            if hold[good] and price > USUAL[good]:
                cash += hold[good] * price
                hold[good] = 0
        shares = [100 * price // usual for price, usual in zip(prices, USUAL, strict=False)]
        best = shares.index(min(shares))
        count = min(cash // prices[best], 20)
        hold[best] += count
        cash -= count * prices[best]
        print(f"Day {day}: {count} {GOODS[best]}, {cash} left")


if __name__ == "__main__":
    main()
