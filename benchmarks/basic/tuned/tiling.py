"""Count the ways to tile a path with stones of three lengths."""

LENGTHS = (1, 2, 4)


def main():
    ways = [1]
    for size in range(1, 17):
        ways.append(sum(ways[size - length] for length in LENGTHS if length <= size))
        if size % 4 == 0:
            print(size, "feet:", ways[size], "ways")
