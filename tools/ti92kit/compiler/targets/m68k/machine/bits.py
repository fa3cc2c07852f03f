"""Recognise work on a single bit, whose number may be a variable.

    v2 = shr v0, v1
    v3 = and v2, 1              ->      btst d1,d0
    branch ne, v3, 0

A shift by a variable takes up to 70 cycles.
"""

from typing import Final, NamedTuple

from ti92kit.compiler.targets.m68k.ssa.graph import Node, const

CHANGING: Final = {"or": "bset", "xor": "bchg"}


class Bit(NamedTuple):
    value: Node
    number: Node
    highest: int  # that the number can be
    shift: Node  # which needs no instruction of its own


def bit_number(mask: Node, bits: int) -> Node | None:
    """The `n` of `1 << n`, if it is below `bits`."""
    if mask.op == "shl" and mask.args[0] is const(1) and (number := mask.args[1]).block and number.high < bits:
        return number
    return None


def tested_bit(masked: Node) -> Bit | None:
    """For an `and` that is only compared with zero."""
    bits = min(masked.demand, 8 * masked.size)
    for value, other in (masked.args, masked.args[::-1]):
        if other.uses == 1 and other.block is masked.block:
            if number := bit_number(other, bits):
                return Bit(value, number, number.high, other)
            if value is const(1) and other.op == "shr" and other.args[1].block:
                if (highest := other.seen[1][1] if other.seen else other.args[1].high) < 8 * other.width:
                    return Bit(other.args[0], other.args[1], highest, other)
    return None
