"""A search tree of numbers, and how many questions it takes to find each."""


class Node:
    def __init__(self, value):
        self.value = value
        self.left = self.right = None


def insert(node, value):
    if node is None:
        return Node(value)
    if value < node.value:
        node.left = insert(node.left, value)
    elif value > node.value:
        node.right = insert(node.right, value)
    return node


def questions(node, value):
    asked = 0
    while node and node.value != value:
        node = node.left if value < node.value else node.right
        asked += 1
    return asked


def main():
    root = None
    x = 5
    for _ in range(90):
        x = (x * 57 + 31) % 499
        root = insert(root, x)
    print(sum(questions(root, value) for value in range(0, 499, 3)))


if __name__ == "__main__":
    main()
