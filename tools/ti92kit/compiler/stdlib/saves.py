"""What compiled code does with the name of a class or an attribute that it finds in a save."""

from typing import NoReturn

from ti92._forms import NO_CLASS
from ti92kit.compiler.stdlib.failures import stop


def expect_name(name: str, wanted: str, is_usual: bool) -> None:
    """An empty name stands for the usual class."""
    if name != wanted and name != NO_CLASS and (name != "" or not is_usual):
        foreign_save(name)


def foreign_save(name: str) -> NoReturn:
    stop("TypeError", "the save holds " + (name or "something") + " where this program keeps none; raise its version")
