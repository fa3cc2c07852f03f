"""A caravan crosses a desert while its water lasts."""


class Caravan:
    def __init__(self, camels, water):
        self.camels = camels
        self.water = water
        self.miles = 0

    def travel(self, heat):
        self.water -= self.camels * heat
        self.miles += 30 - 2 * heat
        if self.water < 40 and self.camels > 2:
            self.camels -= 1


def main():
    caravan = Caravan(6, 200)
    day = 0
    while caravan.water > 0:
        day += 1
        caravan.travel(day * 5 % 4 + 2)
        if day % 3 == 0:
            print("day", day, "water", caravan.water)
    print(caravan.miles, "miles with", caravan.camels, "camels")
