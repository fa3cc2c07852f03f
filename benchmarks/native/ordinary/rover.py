"""Drive a rover by written orders, on a map that wraps round."""

ORDERS = ["forward 12", "left", "forward 7", "drill", "right", "forward 25", "right", "forward 3", "drill", "left"]


class Rover:
    def __init__(self):
        self.x = self.y = 0
        self.dx, self.dy = 1, 0
        self.samples = 0

    def obey(self, order):
        if order.startswith("forward"):
            for _ in range(int(order.split()[1])):
                self.x = (self.x + self.dx) % 40
                self.y = (self.y + self.dy) % 30
        elif order == "left":
            self.dx, self.dy = self.dy, -self.dx
        elif order == "right":
            self.dx, self.dy = -self.dy, self.dx
        else:
            self.samples += self.x ^ self.y


def main():
    rover = Rover()
    for _ in range(25):
        for order in ORDERS:
            rover.obey(order)
    print(rover.samples)


if __name__ == "__main__":
    main()
