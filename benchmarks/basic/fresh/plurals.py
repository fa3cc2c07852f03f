"""Make nouns plural by their endings."""


def plural(noun):
    if noun.endswith(("s", "x", "ch")):
        return noun + "es"
    if noun[-1] == "y" and noun[-2] not in "aeiou":
        return noun[:-1] + "ies"
    return noun + "s"


def main():
    for count, noun in [(2, "fox"), (3, "pony"), (1, "torch"), (4, "key"), (6, "peach")]:
        print(count, noun if count == 1 else plural(noun))
