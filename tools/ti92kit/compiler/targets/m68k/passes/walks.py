"""Step a pointer through a list instead of indexing it, next to an access that can take `(An)+` or `-(An)`.

v0 = phi 0, v4                          v0 = phi &scores, v2
v1 = mul v0, 2                          v1 = load item, v0
v2 = offset &scores, v1       ->        v2 = step 2, v0
v3 = load item, v2
v4 = add v0, 1
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ti92kit.compiler.targets.m68k.passes.addressing import scaled
from ti92kit.compiler.targets.m68k.passes.facts import split_sum
from ti92kit.compiler.targets.m68k.passes.folding import simplify
from ti92kit.compiler.targets.m68k.ssa.flow import tidy
from ti92kit.compiler.targets.m68k.ssa.graph import EFFECTS, Block, Loop, Node, Opcode, Routine, signed_fit

_LONGEST_STEP = 0x1000


class _Walk(NamedTuple):
    """The address base + counter * factor."""

    base: Node
    counter: Node
    factor: int
    lane: int = 0  # tells apart the two sides of a copy within one list


def step_of(phi: Node) -> int:
    """What each turn adds to a loop's phi, if that is a constant; else 0."""
    following = phi.args[1]
    is_sum = following.op == "add" and following.args[0] is phi and following.args[1].op == "const"
    return following.args[1].low if is_sum else 0


def walk_pointers(routine: Routine) -> None:
    users = _find_users(routine) if routine.has_heap else {}
    for loop in routine.loops:
        may_collect = routine.has_heap and loop.may_collect  # while a stepped pointer strays outside its object
        walks: dict[_Walk, dict[Node, int]] = {}  # the `offset`s that each gives, and their distances from it
        for node in (node for block in loop.blocks for node in block.nodes if node.op == "offset"):
            stays = loop.members.issuperset(users.get(node, ())) and (node.args[0].op == "address" or not may_collect)
            if stays and loop.is_invariant(node.args[0]) and (found := _linear(node.args[1], loop)):
                counter, factor, distance = found
                walks.setdefault(_Walk(node.args[0], counter, factor), {})[node] = distance
        if _only_copies(loop) and len(walks) == 1:
            ((walk, offsets),) = walks.items()
            walks = _apart(walk, offsets, loop) or walks
        registers = (5 if loop.innermost and not loop.calls else 3) - sum(p.is_address for p in loop.header.phis)
        chosen = [walk for walk in walks if _pays(walk, walks, loop)]
        chosen.sort(key=lambda walk: -max(node.block.weight for node in walks[walk] if node.block))
        for walk in chosen[: max(0, registers)]:
            _make_pointer(loop, walk, walks[walk])
    if routine.loops:
        tidy(routine)


def _only_copies(loop: Loop) -> bool:
    effects = [node for block in loop.blocks for node in block.nodes if node.op == "load" or node.op in EFFECTS]
    return loop.header.hot and [node.op for node in effects] == ["load", "store"] and effects[1].args[1] is effects[0]


def _apart(walk: _Walk, offsets: dict[Node, int], loop: Loop) -> dict[_Walk, dict[Node, int]]:
    """A pointer for each side, so that the copy is one `move (a0)+,(a1)+`."""
    lanes: dict[_Walk, dict[Node, int]] = {}
    for lane, (block, access, distance) in enumerate(list(_accesses(loop, offsets))):
        place = access.args[0]
        original = place if place in offsets else place.args[0]
        own = Node("offset", list(original.args), original.site).pointing()
        own.width, own.block = original.width, block
        moved = Node("displace", [own], own.site, distance=distance - offsets[original]).pointing()
        moved.block, access.args[0] = block, moved
        block.nodes[block.nodes.index(access) : block.nodes.index(access)] = [own, moved]
        lanes[walk._replace(lane=lane)] = {own: offsets[original]}
    return lanes


def _find_users(routine: Routine) -> dict[Node, list[Block]]:
    """The blocks that use each address."""
    users: dict[Node, list[Block]] = {}
    for block in routine.blocks:
        for arg in (arg for node in block.nodes for arg in node.args if arg.is_address):
            users.setdefault(arg.args[0] if arg.op == "displace" else arg, []).append(block)
    return users


def _linear(distance: Node, loop: Loop) -> tuple[Node, int, int] | None:
    factor = 1
    while distance.op == "neg" or (distance.op in ("mul", "shl") and distance.args[1].op == "const"):
        number = distance.args[-1].low
        factor *= -1 if distance.op == "neg" else number if distance.op == "mul" else 1 << max(number, 0)
        distance = distance.args[0]
    phi, plus = split_sum(distance)
    is_counter = phi.op == "phi" and phi.block is loop.header and 0 < abs(step_of(phi) * factor) <= _LONGEST_STEP
    return (phi, factor, plus * factor) if is_counter and abs(plus * factor) <= _LONGEST_STEP else None


def _pays(walk: _Walk, walks: dict[_Walk, dict[Node, int]], loop: Loop) -> bool:
    share = sum(node.block.weight for node in walks[walk] if node.block) / loop.header.weight
    if loop.header.hot:
        return share >= (0.6 if walk.factor == 1 else 0.2) or _is_only_use(walk, walks)
    return walk.counter.args[0].op == "const" and _is_only_use(walk, walks)


def _is_only_use(walk: _Walk, walks: dict[_Walk, dict[Node, int]]) -> bool:
    """Whether the counter does nothing else but count."""
    return walk.counter.uses == 2 and sum(other.counter is walk.counter for other in walks) == 1


def _distance(place: Node, offsets: dict[Node, int]) -> int | None:
    if place.op == "displace" and place.args[0] in offsets:
        return offsets[place.args[0]] + place.distance
    return offsets.get(place)


def _accesses(loop: Loop, offsets: dict[Node, int]) -> Iterator[tuple[Block, Node, int]]:
    for block in loop.blocks:
        for node in block.nodes:
            if node.op in ("load", "store") and (distance := _distance(node.args[0], offsets)) is not None:
                yield block, node, distance


def _make_pointer(loop: Loop, walk: _Walk, offsets: dict[Node, int]) -> None:
    stride, site = step_of(walk.counter) * walk.factor, next(iter(offsets)).site
    accesses = list(_accesses(loop, offsets))
    home, position, origin = _place_step(loop, accesses, stride)

    def make(op: Opcode, args: list[Node], distance: int = 0) -> Node:
        node = Node(op, args, site, distance=distance).pointing()
        node.width = max(2, signed_fit(args[-1].low, args[-1].high)) if op == "offset" else 4
        return simplify(node) or loop.preheader.add(node)

    start = make("offset", [walk.base, scaled(loop.preheader, walk.counter.args[0], walk.factor, site)])
    pointer = Node("phi", [make("displace", [start], origin)], site).pointing()
    step = Node("step", [pointer], site, distance=stride).pointing()
    pointer.block, step.block = loop.header, home
    pointer.args.append(step)
    loop.header.phis.append(pointer)
    home.nodes.insert(position, step)

    accessed = {node: distance for _, node, distance in accesses}
    places = {n: d for block in loop.blocks for n in block.nodes if (d := _distance(n, offsets)) is not None}
    for block in loop.blocks:
        stepped = block is not home and home.dominates(block)
        nodes, block.nodes = block.nodes, []
        if block is home:
            nodes = _places_after_step(nodes, position, places, accessed)
        for node in nodes:
            stepped |= node is step
            base, zero = (step, origin + stride) if stepped else (pointer, origin)
            if node in accessed:
                node.args[0] = block.add(Node("displace", [base], site, distance=accessed[node] - zero).pointing())
            elif node in places:
                node.become("displace", [base], distance=places[node] - zero)
            block.add(node)


def _places_after_step(nodes: list[Node], step: int, places: dict[Node, int], accessed: dict[Node, int]) -> list[Node]:
    """Put off the addresses that nothing needs before the step, so that the old pointer can die there."""
    early = {arg for node in nodes[:step] if node not in places for arg in node.args[node in accessed :]}
    late = [node for node in nodes[:step] if node in places and node not in early]
    return [*(node for node in nodes[: step + 1] if node not in late), *late, *nodes[step + 1 :]]


def _place_step(loop: Loop, accesses: list[tuple[Block, Node, int]], stride: int) -> tuple[Block, int, int]:
    """The block and position for the step, and where the pointer points before it, for the fewest displacements."""
    best: tuple[float, Block, int, int] | None = None
    for place, (block, node, distance) in enumerate(accesses):
        if block.loop is loop and block.dominates(loop.latch) and node.cell.size == abs(stride):
            origin, split = (distance, place + 1) if stride > 0 else (distance - stride, place)
            plain = [b for n, (b, _, d) in enumerate(accesses) if d == origin + stride * (n >= split)]
            score = sum(b.weight for b in plain)
            if best is None or score >= best[0] + (stride < 0) * 1e-9:
                best = score, block, block.nodes.index(node) + (stride > 0), origin
    if best:
        return best[1:]
    foot = loop.latch
    if len(foot.predecessors) == 1 and not foot.nodes and foot.predecessors[0].loop is loop:
        foot = foot.predecessors[0]
    commonest = Counter(distance for _, _, distance in accesses).most_common(1)
    return foot, len(foot.nodes), commonest[0][0] if commonest and len(accesses) <= 2 else 0
