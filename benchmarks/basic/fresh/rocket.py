"""A rocket burns its fuel, and coasts to the top of its flight."""

from dataclasses import dataclass


@dataclass
class Rocket:
    fuel: float
    height: float = 0.0
    speed: float = 0.0

    def fly(self):
        if self.fuel > 0:
            self.speed += 900 / (20 + self.fuel)
            self.fuel -= 2.5
        self.speed -= 9.8
        self.height += self.speed


def main():
    rocket = Rocket(15.0)
    seconds = 0
    while rocket.speed >= 0:
        rocket.fly()
        seconds += 1
        if seconds % 6 == 0:
            print(seconds, "s:", int(rocket.height), "m")
    print("the top after", seconds, "s")
