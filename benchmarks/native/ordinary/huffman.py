"""Find how many bits a text takes in a Huffman code."""

TEXT = "it is a truth universally acknowledged, that a single man in possession of a good fortune must be in want"


class Node:
    def __init__(self, weight, left=None, right=None):
        self.weight = weight
        self.left = left
        self.right = right


def bits(node, depth):
    if node.left is None:
        return node.weight * depth
    return bits(node.left, depth + 1) + bits(node.right, depth + 1)


def size(text):
    counts = {}
    for ch in text:
        counts[ch] = counts.get(ch, 0) + 1
    nodes = [Node(count) for count in counts.values()]
    while len(nodes) > 1:
        nodes.sort(key=lambda node: node.weight, reverse=True)
        a, b = nodes.pop(), nodes.pop()
        nodes.append(Node(a.weight + b.weight, a, b))
    return bits(nodes[0], 0)


def main():
    print(sum(size(TEXT[start:]) for start in range(0, 50, 10)))


if __name__ == "__main__":
    main()
