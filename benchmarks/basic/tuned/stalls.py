"""Add up a market's sales by fruit, and name the best seller."""

SALES = [("plum", 4), ("pear", 7), ("fig", 2), ("plum", 6), ("fig", 9), ("pear", 1), ("plum", 3)]


def main():
    sold = {"fig": 0, "pear": 0, "plum": 0}
    for fruit, count in SALES:
        sold[fruit] += count
    for fruit, count in sold.items():
        print(fruit, "*" * count)
    print("best:", max(sold, key=sold.get))
