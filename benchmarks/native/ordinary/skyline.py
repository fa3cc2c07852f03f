"""Find the largest rectangle under a row of roofs."""


def largest(heights):
    best = 0
    rising = []
    for right, height in enumerate([*heights, 0]):
        left = right
        while rising and rising[-1][1] >= height:
            left, top = rising.pop()
            best = max(best, top * (right - left))
        rising.append((left, height))
    return best


def main():
    x = 3
    check = 0
    for _ in range(8):
        heights = []
        for _ in range(50):
            x = (x * 43 + 11) % 701
            heights.append(x % 32 + 1)
        check += largest(heights)
    print(check)


if __name__ == "__main__":
    main()
