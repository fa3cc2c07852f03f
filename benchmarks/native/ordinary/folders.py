"""Add up the sizes in a tree of folders, and find the deepest file."""


class File:
    def __init__(self, size):
        self.bytes = size

    def size(self):
        return self.bytes

    def depth(self):
        return 0


class Folder:
    def __init__(self):
        self.entries = []

    def size(self):
        return sum(entry.size() for entry in self.entries)

    def depth(self):
        return 1 + max((entry.depth() for entry in self.entries), default=0)


def main():
    folders = [Folder()]
    x = 41
    for _ in range(120):
        x = (x * 53 + 9) % 601
        entry = Folder() if x % 4 == 0 else File(x * 3)
        folders[x % len(folders)].entries.append(entry)
        if isinstance(entry, Folder):
            folders.append(entry)
    print(sum(folder.size() * folder.depth() for folder in folders))


if __name__ == "__main__":
    main()
