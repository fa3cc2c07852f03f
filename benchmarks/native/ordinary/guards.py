"""Guards patrol, chase and rest, by a machine of states."""

from enum import Enum, auto


class State(Enum):
    PATROL = auto()
    CHASE = auto()
    REST = auto()


class Facing(Enum):
    LEFT = -1
    RIGHT = 1


class Guard:
    def __init__(self, x):
        self.x = x
        self.state = State.PATROL
        self.facing = Facing.RIGHT
        self.stamina = 10

    def update(self, thief):
        match self.state:
            case State.PATROL:
                self.x += self.facing.value
                if not 0 < self.x < 100:
                    self.facing = Facing.LEFT if self.facing is Facing.RIGHT else Facing.RIGHT
                if abs(thief - self.x) < 12:
                    self.state = State.CHASE
            case State.CHASE:
                self.x += 2 if thief > self.x else -2
                self.stamina -= 1
                if self.stamina == 0:
                    self.state = State.REST
            case State.REST:
                self.stamina += 2
                if self.stamina >= 10:
                    self.state = State.PATROL


def main():
    guards = [Guard(x) for x in range(10, 100, 15)]
    ticks = dict.fromkeys(State, 0)
    for frame in range(200):
        thief = frame * 3 % 100
        for guard in guards:
            guard.update(thief)
            ticks[guard.state] += 1
    print(ticks[State.PATROL] * 1000 + ticks[State.CHASE] - ticks[State.REST])


if __name__ == "__main__":
    main()
