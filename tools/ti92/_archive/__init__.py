"""Saves that say what they hold, for a program with a heap. docs/internals/library.md gives the format.

The values are laid out as with fixed storage, so either kind of program can read what the other saved. Before them
stand the *marks*: one for each value, which gives its class, and a few more for what the values leave out.
"""

from ti92._archive.marks import FORMAT
from ti92._archive.reading import read
from ti92._archive.writing import Writer, write

__all__ = ["FORMAT", "Writer", "read", "write"]
