"""Sort a stack of pancakes by flipping its top."""


def main():
    stack = [3, 7, 1, 8, 5, 2, 6, 4]
    flips = 0
    for size in range(len(stack), 1, -1):
        largest = stack.index(size)
        if largest == size - 1:
            continue
        if largest:
            stack[: largest + 1] = stack[largest::-1]
            flips += 1
        stack[:size] = stack[size - 1 :: -1]
        flips += 1
        print(size, "is placed; on top is", stack[0])
    print(flips, "flips")
