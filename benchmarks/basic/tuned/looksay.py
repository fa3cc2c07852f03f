"""Each line describes the one before."""


def describe(line):
    said = ""
    start = 0
    for at in range(1, len(line) + 1):
        if at == len(line) or line[at] != line[start]:
            said += str(at - start) + line[start]
            start = at
    return said


def main():
    line = "1"
    for _ in range(8):
        line = describe(line)
        print(line)
