"""Whole-program type inference. It gives a typed tree for each version of each function, and emits nothing.

The problem: Python says nothing about types, and compiled code must know them. The method is abstract interpretation,
as in Shed Skin and Agesen's Cartesian product algorithm. A type is a set of atoms (`model.py`), so types never
conflict: where several meet, the value carries a tag, and each operation on it becomes a switch.

1. `desugar/` rewrites each function into a small core language (`core.py`), in which loops, comprehensions, `with`,
   `match` and formats are calls and jumps.
2. `walker.py` runs the core on types instead of values, and writes down what it decides as a typed tree (`tree.py`).
   A local has a type at each point. A global, a field or a list's items have one for the whole run, kept in a `Cell`.
3. `inference.py` walks a function again whenever a cell that it read has grown, until nothing changes. Each place that
   makes a container has its own cells; two containers that meet in one variable are unified.

The walker is built up in layers, each of which uses those before it: `flow`, `objects`, `calls`, `attributes`,
`attribute_tests`, `attribute_stores`, `operators`, `supplied/`, `keyed_dicts`, `mixed_numbers`, `wide_products` and
`promised`.

Built-in types and functions are the Python in `stdlib/`, and are inferred with the program.
"""
