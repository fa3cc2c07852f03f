"""Turn one word into another, a letter at a time."""

TEXT = "cold cord card ward warm word worm wore core care bold bolt boat coat cost most mold gold good wood"
WORDS = TEXT.split()


def differ_by_one(a, b):
    return sum(1 for x, y in zip(a, b, strict=False) if x != y) == 1


def steps(start, goal):
    distance = {start: 0}
    queue = [start]
    for word in queue:
        if word == goal:
            return distance[word]
        for other in WORDS:
            if other not in distance and differ_by_one(word, other):
                distance[other] = distance[word] + 1
                queue.append(other)
    return 0


def main():
    print(sum(steps("cold", goal) for goal in ["warm", "most", "wood", "care", "coat"]))


if __name__ == "__main__":
    main()
