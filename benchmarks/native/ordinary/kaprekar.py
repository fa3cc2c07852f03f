"""Take the smallest order of a number's digits from the largest, until 6174 comes."""


def step(number):
    digits = sorted([number // 1000, number // 100 % 10, number // 10 % 10, number % 10])
    smallest = largest = 0
    for place in range(4):
        smallest = smallest * 10 + digits[place]
        largest = largest * 10 + digits[3 - place]
    return largest - smallest


def main():
    counts = [0] * 8
    for start in range(1001, 3000, 53):
        number, steps = start, 0
        while number not in (6174, 0):
            number = step(number)
            steps += 1
        counts[steps] += 1
    print(sum(steps * steps * count for steps, count in enumerate(counts)))


if __name__ == "__main__":
    main()
