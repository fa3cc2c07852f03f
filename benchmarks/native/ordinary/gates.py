"""An adder built from logic gates."""


class Switch:
    def __init__(self):
        self.on = False

    def value(self):
        return self.on


class Gate:
    def __init__(self, left, right):
        self.left = left
        self.right = right


class And(Gate):
    def value(self):
        return self.left.value() and self.right.value()


class Or(Gate):
    def value(self):
        return self.left.value() or self.right.value()


class Xor(Gate):
    def value(self):
        return self.left.value() != self.right.value()


def main():
    switches = [Switch() for _ in range(6)]
    carry = Switch()
    outputs = []
    for a, b in zip(switches[:3], switches[3:], strict=True):
        half = Xor(a, b)
        outputs.append(Xor(half, carry))
        carry = Or(And(a, b), And(half, carry))
    outputs.append(carry)
    check = 0
    for setting in range(64):
        for bit, switch in enumerate(switches):
            switch.on = setting >> bit & 1 == 1
        check += setting * sum(1 << bit for bit, output in enumerate(outputs) if output.value())
    print(check)


if __name__ == "__main__":
    main()
