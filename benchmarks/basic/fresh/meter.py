"""Turn a meter's readings into each month's use and bill."""

READINGS = [1040, 1352, 1618, 1829, 1981, 2104, 2290]


def bill(units):
    return 600 + 12 * min(units, 200) + 19 * max(0, units - 200)


def main():
    used = [READINGS[month + 1] - READINGS[month] for month in range(len(READINGS) - 1)]
    bills = [bill(units) for units in used]
    print("most used:", max(used), "least:", min(used))
    print("pence in all:", sum(bills))
