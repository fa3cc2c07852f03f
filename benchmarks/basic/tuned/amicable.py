"""Follow the sums of divisors until they repeat or reach 1."""


def divisor_sum(number):
    total, divisor = 1, 2
    while divisor * divisor <= number:
        if number % divisor == 0:
            total += divisor if divisor * divisor == number else divisor + number // divisor
        divisor += 1
    return total


def main():
    for start in (12, 28, 95, 220):
        chain = [start]
        while chain[-1] != 1 and (following := divisor_sum(chain[-1])) not in chain:
            chain.append(following)
        print(start, "takes", len(chain), "steps to", chain[-1])
