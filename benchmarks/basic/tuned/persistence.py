"""Multiply a number's digits again and again, until one is left."""


def product_of_digits(number):
    product = 1
    while number:
        number, digit = divmod(number, 10)
        product *= digit
    return product


def main():
    for start in (39, 77, 679, 6788):
        number, steps = start, 0
        while number > 9:
            number = product_of_digits(number)
            steps += 1
        print(start, "reaches", number, "in", steps)
