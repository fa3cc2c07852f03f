"""Store words in a tree of letters, and count those that begin alike."""

WORDS = ["car", "cart", "care", "cat", "dog", "dot", "dote", "do", "ant", "and", "anchor", "carton", "door", "an"]


class Node:
    def __init__(self):
        self.children = [None] * 26
        self.words = 0


def insert(node, word):
    for letter in word:
        place = ord(letter) - ord("a")
        if node.children[place] is None:
            node.children[place] = Node()
        node = node.children[place]
        node.words += 1


def beginning_with(node, start):
    for letter in start:
        node = node.children[ord(letter) - ord("a")]
        if node is None:
            return 0
    return node.words


def main():
    root = Node()
    check = 0
    for word in WORDS:
        insert(root, word)
        for other in WORDS:
            check += beginning_with(root, other[:2]) + 3 * beginning_with(root, other)
    print(check)


if __name__ == "__main__":
    main()
