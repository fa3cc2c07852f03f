"""Swing a damped pendulum, and count how often it passes the middle."""

from dataclasses import dataclass


@dataclass
class Pendulum:
    angle: float
    speed: float = 0.0

    def swing(self, dt):
        pull = self.angle - self.angle * self.angle * self.angle / 6
        self.speed -= (9.8 * pull + 0.3 * self.speed) * dt
        self.angle += self.speed * dt


def main():
    bob = Pendulum(0.8)
    passes = 0
    for step in range(120):
        was_right = bob.angle > 0
        bob.swing(0.05)
        if was_right != (bob.angle > 0):
            passes += step
    print(passes)


if __name__ == "__main__":
    main()
