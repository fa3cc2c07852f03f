"""The parts of a graph."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def strong_components(roots: Iterable[Node], successors: Callable[[Node], list[Node]]) -> list[list[Node]]:
    """All that `roots` reach, in groups that reach each other (Tarjan), successors first."""
    groups: list[list[Node]] = []
    order: dict[Node, int] = {}
    lowest: dict[Node, int] = {}
    open_nodes: list[Node] = []

    def visit(node: Node) -> None:
        order[node] = lowest[node] = len(order)
        start = len(open_nodes)
        open_nodes.append(node)
        for successor in successors(node):
            if successor not in order:
                visit(successor)
            if successor in lowest:
                lowest[node] = min(lowest[node], lowest[successor])
        if lowest[node] == order[node]:
            groups.append(open_nodes[start:])
            del open_nodes[start:]
            for member in groups[-1]:
                del lowest[member]

    for root in roots:
        if root not in order:
            visit(root)
    return groups


def cyclic(roots: Iterable[Node], successors: Callable[[Node], list[Node]]) -> set[Node]:
    groups = strong_components(roots, successors)
    return {node for group in groups if len(group) > 1 or group[0] in successors(group[0]) for node in group}


def connected_components(edges: Mapping[Node, Iterable[Node]]) -> list[list[Node]]:
    """The keys, in groups that edges join in either direction. An edge to anything else does not count."""
    neighbours: dict[Node, list[Node]] = {node: [] for node in edges}
    for node, others in edges.items():
        for other in filter(neighbours.__contains__, others):
            neighbours[node].append(other)
            neighbours[other].append(node)
    groups = []
    for first in edges:
        group, pending = [], [first]
        for node in pending:
            if node in neighbours:
                group.append(node)
                pending += neighbours.pop(node)
        groups += [group] * bool(group)
    return groups
