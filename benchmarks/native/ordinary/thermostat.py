"""A heater with a smoothed sensor keeps a room warm."""


class Room:
    def __init__(self):
        self.warmth = 15.0
        self.sensed = 15.0
        self.is_heating = True

    def minute(self, outside):
        self.warmth += (outside - self.warmth) / 40 + (0.9 if self.is_heating else 0.0)
        self.sensed = 0.7 * self.sensed + 0.3 * self.warmth
        if abs(self.sensed - 20.0) > 0.4:
            self.is_heating = self.sensed < 20.0


def main():
    room = Room()
    heated = 0
    for outside in (2.5, 8.0, -4.0):
        for minute in range(50):
            room.minute(outside)
            heated += minute if room.is_heating else 0
    print(heated)


if __name__ == "__main__":
    main()
