"""Note the high and low waters in a day of readings."""

HEIGHTS = [21, 34, 45, 48, 41, 29, 16, 9, 12, 24, 38, 47, 46, 35, 22, 11, 10, 19]


def main():
    for hour in range(1, len(HEIGHTS) - 1):
        before, now, after = HEIGHTS[hour - 1 : hour + 2]
        if before < now > after:
            print(f"high at {hour}:00, {now} dm")
        elif before > now < after:
            print(f"low at {hour}:00, {now} dm")
    print("range", max(HEIGHTS) - min(HEIGHTS))
