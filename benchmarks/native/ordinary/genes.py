"""Search a strand of DNA, and its reverse complement, for genes."""

PAIRS = {"A": "T", "T": "A", "C": "G", "G": "C"}
STOPS = ("TAA", "TAG", "TGA")


def genes(strand):
    total = 0
    start = strand.find("ATG")
    while start != -1:
        for end in range(start + 3, len(strand) - 2, 3):
            if strand[end : end + 3] in STOPS:
                total += end - start
                break
        start = strand.find("ATG", start + 1)
    return total


def main():
    x = 9
    check = 0
    for _ in range(8):
        strand = ""
        for _ in range(180):
            x = (x * 29 + 17) % 2003
            strand += "ACGT"[x % 4]
        other = "".join(PAIRS[base] for base in reversed(strand))
        check += genes(strand) * 3 + genes(other) + strand.count("G") + strand.count("C")
    print(check)


if __name__ == "__main__":
    main()
