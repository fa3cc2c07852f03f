"""Sort stacks of pancakes by turning over the top of the stack."""


def flip(stack, count):
    stack[:count] = stack[:count][::-1]


def flips_needed(stack):
    flips = 0
    for size in range(len(stack), 1, -1):
        largest = stack.index(max(stack[:size]))
        if largest != size - 1:
            if largest:
                flip(stack, largest + 1)
                flips += 1
            flip(stack, size)
            flips += 1
    return flips


def main():
    total = 0
    for step in range(2, 12):
        stack = [n * step % 23 for n in range(1, 19)]
        total += flips_needed(stack) * step + stack[5]
    print(total)


if __name__ == "__main__":
    main()
