"""Cars on a ring road speed up, keep their distance and sometimes dawdle."""

ROAD, TOP_SPEED = 120, 5


class Car:
    def __init__(self, place):
        self.place = place
        self.speed = 0


def main():
    cars = [Car(place) for place in range(0, ROAD, 5)]
    x = 9
    travelled = stops = 0
    for _ in range(50):
        for number, car in enumerate(cars):
            ahead = cars[(number + 1) % len(cars)]
            gap = (ahead.place - car.place) % ROAD - 1
            car.speed = min(car.speed + 1, TOP_SPEED, gap)
            x = (x * 17 + 3) % 1013
            if car.speed and x < 250:
                car.speed -= 1
        for car in cars:
            car.place = (car.place + car.speed) % ROAD
            travelled += car.speed
            stops += car.speed == 0
    print(travelled * 1000 + stops)


if __name__ == "__main__":
    main()
