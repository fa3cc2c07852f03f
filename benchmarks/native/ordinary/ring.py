"""Players in a ring pass a token, and drop out when their lives are gone."""


class Player:
    def __init__(self, number, lives):
        self.number = number
        self.lives = lives
        self.after = self


def winner(count, steps):
    last = first = Player(1, 2)
    for number in range(2, count + 1):
        last.after = Player(number, 1 + number % 3)
        last = last.after
    last.after = first
    while last.after is not last:
        for _ in range(steps):
            last = last.after
        last.after.lives -= 1
        if last.after.lives == 0:
            last.after = last.after.after
    return last.number


def main():
    print(sum(steps * winner(25, steps) for steps in range(2, 10)))


if __name__ == "__main__":
    main()
