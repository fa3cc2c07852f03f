"""Score divers without each one's two highest and two lowest marks."""


class Diver:
    def __init__(self, number):
        self.number = number
        self.points = 0

    def dive(self, marks, difficulty):
        self.points += sum(sorted(marks)[2:-2]) * difficulty


def main():
    divers = [Diver(number) for number in range(1, 11)]
    x = 29
    for dive in range(5):
        for diver in divers:
            marks = []
            for _ in range(7):
                x = (x * 41 + 3) % 787
                marks.append(8 + x % 13)
            diver.dive(marks, 20 + 3 * dive)
    first, second, third = sorted(divers, key=lambda diver: diver.points, reverse=True)[:3]
    print(first.points * 1000 + second.number * 20 + third.number)


if __name__ == "__main__":
    main()
