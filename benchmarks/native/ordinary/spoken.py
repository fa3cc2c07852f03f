"""Write numbers out in words, and count the letters."""

SMALL = ["", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
SMALL += ["thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]


def words(number):
    if number < 20:
        return SMALL[number]
    if number < 100:
        return TENS[number // 10] + ("-" + SMALL[number % 10] if number % 10 else "")
    if number < 1000:
        return SMALL[number // 100] + " hundred" + (" and " + words(number % 100) if number % 100 else "")
    return words(number // 1000) + " thousand" + (" " + words(number % 1000) if number % 1000 else "")


def main():
    letters = 0
    for number in range(1, 30000, 293):
        letters += sum(1 for letter in words(number) if letter.isalpha())
    print(letters)


if __name__ == "__main__":
    main()
