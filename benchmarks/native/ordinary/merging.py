"""Count the pairs that are out of order, by a merge sort."""


def sort_and_count(items):
    if len(items) <= 1:
        return items, 0
    middle = len(items) // 2
    left, in_left = sort_and_count(items[:middle])
    right, in_right = sort_and_count(items[middle:])
    merged, count = [], in_left + in_right
    i = j = 0
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            merged.append(left[i])
            i += 1
        else:
            merged.append(right[j])
            j += 1
            count += len(left) - i
    return merged + left[i:] + right[j:], count


def main():
    numbers = [n * 73 % 151 for n in range(100)]
    ordered, count = sort_and_count(numbers)
    print(count * 1000 + ordered[50])


if __name__ == "__main__":
    main()
