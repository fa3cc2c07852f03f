"""Run a program for a machine with four registers."""

PROGRAM = [
    ("set", "a", 0),
    ("set", "b", 25),
    ("set", "c", 6),
    ("add", "a", 7),
    ("add", "c", -1),
    ("loop", "c", -2),
    ("halve", "a", 0),
    ("add", "b", -1),
    ("loop", "b", -6),
]


def execute(program):
    registers = {"a": 0, "b": 0, "c": 0, "d": 0}
    at = steps = 0
    while at < len(program):
        operation, name, number = program[at]
        steps += 1
        if operation == "set":
            registers[name] = number
        elif operation == "add":
            registers[name] += number
        elif operation == "halve":
            registers[name] //= 2
        elif registers[name] != 0:
            at += number
            continue
        at += 1
    return registers["a"] * 1000 + steps


def main():
    print(execute(PROGRAM))


if __name__ == "__main__":
    main()
