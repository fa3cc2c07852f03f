"""Find the next train, and the wait for it."""

DEPARTURES = ["06:12", "07:45", "09:03", "12:30", "16:58", "21:15"]


def minutes(clock):
    hours, rest = clock.split(":")
    return int(hours) * 60 + int(rest)


def main():
    times = [minutes(clock) for clock in DEPARTURES]
    for now in ["05:00", "09:03", "13:10", "20:59", "23:30"]:
        waits = [(time - minutes(now)) % 1440 for time in times]
        wait = min(waits)
        print(f"{now}: {DEPARTURES[waits.index(wait)]}, in {wait // 60}h{wait % 60:02}")
