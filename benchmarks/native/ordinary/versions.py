"""Put release numbers in order."""

RELEASES = ["2.10.1", "2.9.12", "0.4.0", "10.0.3", "2.10.0", "1.22.7", "1.3.15", "0.12.9", "3.0.0", "2.9.2", "1.22.10"]


def parsed(release):
    major, minor, patch = release.split(".")
    return int(major), int(minor), int(patch)


def main():
    check = 0
    for oldest in range(4):
        kept = sorted(numbers for numbers in map(parsed, RELEASES) if numbers[0] >= oldest)
        for major, minor, patch in kept:
            check = (check * 7 + major * 100 + minor * 10 + patch) % 9001
    print(check)


if __name__ == "__main__":
    main()
