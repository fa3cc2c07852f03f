"""Water runs down a row of tanks, and the last one is watched for overflowing."""


def main():
    levels = [8.0, 2.5, 0.0, 0.0]
    outlets = [0.11, 0.09, 0.07, 0.02]
    alarms = 0
    for minute in range(40):
        inflow = 0.4 if minute % 10 < 5 else 0.0
        for tank, outlet in enumerate(outlets):
            outflow = levels[tank] * outlet
            levels[tank] += inflow - outflow
            inflow = outflow
        if levels[-1] > 3.0:
            alarms += minute
    print(alarms)


if __name__ == "__main__":
    main()
