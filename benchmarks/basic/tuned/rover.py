"""A rover follows its orders round a crater."""

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


class Rover:
    def __init__(self):
        self.x = self.y = self.heading = 0

    def obey(self, order):
        if order == "F":
            dx, dy = STEPS[self.heading]
            self.x += dx
            self.y += dy
        else:
            self.heading = (self.heading + (1 if order == "R" else 3)) % 4

    def __str__(self):
        return f"{self.x} east, {self.y} north, facing {'NESW'[self.heading]}"


def main():
    rover = Rover()
    for orders in ["FFRFFFLF", "RFFRFRFFLL", "FLFFFLFRRF"]:
        for order in orders:
            rover.obey(order)
        print(rover)
