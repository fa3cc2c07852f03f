"""Work out each author's h-index, and how unevenly the citations are spread."""


def h_index(counts):
    ranked = sorted(counts, reverse=True)
    return sum(1 for rank, count in enumerate(ranked, 1) if count >= rank)


def main():
    x = 101
    indices = []
    for author in range(20):
        counts = []
        for _ in range(8 + author):
            x = (x * 39 + 5) % 811
            counts.append(x % 40)
        indices.append(h_index(counts))
    indices.sort()
    print(sum(rank * index for rank, index in enumerate(indices, 1)))


if __name__ == "__main__":
    main()
