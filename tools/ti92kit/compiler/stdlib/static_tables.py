"""Index a dict or set at build time, for native code. One that is never changed then needs no code for that."""

from functools import reduce
from typing import Any

from ti92kit.compiler.stdlib.strings import StringMethods
from ti92kit.compiler.stdlib.tables import Table
from ti92kit.compiler.stdlib.tuples import mix


def index_now(table: Table) -> None:
    keys = table._keys
    if table._awaits_index and all(map(_can_hash, keys)):
        table._keys = list(map(_compiled_hash, keys))  # an int is its own hash
        table._renew_index()
        table._keys = keys
        del table._links[table._buckets + len(keys) :]


def _can_hash(key: Any) -> bool:
    """CPython's hash of -1 is -2, and the codes of other characters depend on which ones the program has."""
    if type(key) is tuple:
        return all((type(part) is int and abs(part) < 2**31) or _can_hash(part) for part in key)
    if type(key) is str:
        return key.isascii() and key.isprintable()
    return type(key) is int and abs(key) < 2**31 and key != -1


def _compiled_hash(key: Any) -> int:
    if type(key) is tuple:
        return reduce(mix, map(_compiled_hash, key), 0)
    return StringMethods.__hash__(key) if type(key) is str else key
