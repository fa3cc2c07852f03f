"""Join people into circles of friends, and find the largest circle after each party."""

PEOPLE = 120


class Circles:
    def __init__(self, count):
        self.leader = list(range(count))
        self.size = [1] * count

    def find(self, person):
        while self.leader[person] != person:
            self.leader[person] = self.leader[self.leader[person]]
            person = self.leader[person]
        return person

    def join(self, a, b):
        a, b = self.find(a), self.find(b)
        if a != b:
            if self.size[a] < self.size[b]:
                a, b = b, a
            self.leader[b] = a
            self.size[a] += self.size[b]


def main():
    circles = Circles(PEOPLE)
    x = 10
    check = 0
    for _ in range(10):
        for _ in range(12):
            x = (x * 55 + 21) % 1187
            circles.join(x % PEOPLE, x // 10)
        leaders = {circles.find(person) for person in range(PEOPLE)}
        check += len(leaders) * max(circles.size)
    print(check)


if __name__ == "__main__":
    main()
