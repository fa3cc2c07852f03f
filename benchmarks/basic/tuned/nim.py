"""Perfect play against greedy play, at Nim."""


def perfect(heaps):
    total = 0
    for heap in heaps:
        total ^= heap
    for at, heap in enumerate(heaps):
        if heap ^ total < heap:
            return at, heap - (heap ^ total)
    return heaps.index(max(heaps)), 1


def main():
    heaps = [7, 11, 14, 5]
    while any(heaps):
        at, count = perfect(heaps)
        heaps[at] -= count
        print("take", count, "from heap", at + 1)
        if any(heaps):
            at = heaps.index(max(heaps))
            heaps[at] -= (heaps[at] + 1) // 2
