"""A restaurant's bill, with tax and a tip."""

MENU = {"soup": 4.5, "pasta": 11.9, "salad": 7.25, "cake": 5.4, "coffee": 2.8}
ORDER = [("soup", 2), ("pasta", 3), ("cake", 1), ("coffee", 4)]


def main():
    total = 0.0
    for dish, count in ORDER:
        cost = MENU[dish] * count
        total += cost
        print(f"{count} {dish:<8}{cost:7.2f}")
    for label, rate in (("tax", 0.08), ("tip", 0.12)):
        print(f"  {label:<8}{total * rate:7.2f}")
    print(f"  {'total':<8}{total * 1.2:7.2f}")
