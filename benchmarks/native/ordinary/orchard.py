"""Trees grow, bear fruit and are replanted."""

from dataclasses import dataclass


@dataclass
class Tree:
    age: int
    vigour: int

    def crop(self, rain):
        if self.age < 3:
            return 0
        return min(self.age, 10) * self.vigour * rain // 50


def main():
    trees = [Tree(n % 7, 5 + n * 3 % 6) for n in range(30)]
    total = 0
    for year in range(25):
        rain = 30 + year * 17 % 41
        total += sum(tree.crop(rain) for tree in trees)
        for tree in trees:
            tree.age += 1
            if tree.age > 12:
                tree.vigour -= 1
            if tree.vigour == 0:
                tree.age, tree.vigour = 0, 9
    print(total)


if __name__ == "__main__":
    main()
