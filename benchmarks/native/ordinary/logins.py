"""Read a server's log, and count each user's minutes online."""

LOG = """08:05 ana in
08:20 bo in
08:47 carmen in
09:10 ana out
09:12 dmitri in
09:55 bo out
10:01 ana in
10:30 dmitri out
11:15 eun in
11:40 carmen out
12:02 bo in
12:45 ana out
13:20 eun out
13:21 dmitri in
14:08 bo out
15:33 dmitri out"""


def busiest(until):
    since = {}
    minutes = {}
    for line in LOG.splitlines():
        clock, user, event = line.split()
        now = int(clock[:2]) * 60 + int(clock[3:])
        if now > until:
            break
        if event == "in":
            since[user] = now
        else:
            minutes[user] = minutes.get(user, 0) + now - since.pop(user)
    return max(minutes.values(), default=0) + len(since)


def main():
    print(sum(busiest(hour * 60) for hour in range(9, 20)))


if __name__ == "__main__":
    main()
