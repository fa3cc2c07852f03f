"""Find the last digits of large powers by squaring."""


def power_modulo(base, exponent, modulus):
    result = 1
    while exponent:
        if exponent % 2:
            result = result * base % modulus
        base = base * base % modulus
        exponent //= 2
    return result


def main():
    for base, exponent in [(3, 100), (7, 222), (13, 1001)]:
        print(f"{base}^{exponent} ends in {power_modulo(base, exponent, 1000):03}")
