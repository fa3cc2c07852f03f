"""Serve requests for a disk's tracks in sweeps, and nearest first, and compare the travel."""


def sweeping(head, tracks):
    above = sorted(track for track in tracks if track >= head)
    below = sorted((track for track in tracks if track < head), reverse=True)
    travel = 0
    for track in above + below:
        travel += abs(track - head)
        head = track
    return travel


def nearest_first(head, tracks):
    waiting = list(tracks)
    travel = 0
    while waiting:
        track = min(waiting, key=lambda other: abs(other - head))
        waiting.remove(track)
        travel += abs(track - head)
        head = track
    return travel


def main():
    x = 17
    check = 0
    for trial in range(8):
        tracks = []
        for _ in range(24):
            x = (x * 39 + 23) % 1613
            tracks.append(x % 200)
        check += sweeping(20 * trial, tracks) * 3 + nearest_first(20 * trial, tracks)
    print(check)


if __name__ == "__main__":
    main()
