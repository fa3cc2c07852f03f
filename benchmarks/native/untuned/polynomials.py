"""Multiply polynomials, with coefficients modulo 97, and evaluate the product."""

PRIME = 97


def multiply(one, other):
    product = [0] * (len(one) + len(other) - 1)
    for i, a in enumerate(one):
        for j, b in enumerate(other):
            product[i + j] = (product[i + j] + a * b) % PRIME
    return product


def value_at(polynomial, x):
    value = 0
    for coefficient in reversed(polynomial):
        value = (value * x + coefficient) % PRIME
    return value


def main():
    polynomial = [1]
    for root in range(2, 18):
        polynomial = multiply(polynomial, [root, 3, 1])
    print(sum(value_at(polynomial, x) for x in range(12)))


if __name__ == "__main__":
    main()
