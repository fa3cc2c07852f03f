"""Which of CPython's objects each piece of the library stands for."""

import importlib
import pkgutil
from collections.abc import Callable
from functools import cache
from typing import Any, Final, TypeVar

Piece = TypeVar("Piece")

_FUNCTIONS: Final[dict[int, Any]] = {}
_CLASSES: Final[dict[int, Any]] = {}
_PER_CALL_SITE: Final[set[Any]] = set()
_SELDOM: Final[set[Any]] = set()
_METHODS: Final[dict[type, dict[str, Any]]] = {}
_ORIGINALS: Final[dict[Any, Any]] = {}


def stands_for(*originals: object) -> Callable[[Piece], Piece]:
    """Compile this function or class wherever a program names one of these objects of CPython's."""

    def register(piece: Piece) -> Piece:
        pieces = _CLASSES if isinstance(piece, type) else _FUNCTIONS
        pieces.update({id(original): piece for original in originals})
        _ORIGINALS[piece] = originals  # also keeps them alive, so that their ids stay theirs
        return piece

    return register


def methods_of(*kinds: type) -> Callable[[Piece], Piece]:
    """This class's functions are methods of types that the compiler knows: their `self` is the plain value."""

    def register(piece: Piece) -> Piece:
        own = {name: value for name, value in vars(piece).items() if callable(value) or hasattr(value, "__get__")}
        for kind in kinds:
            _METHODS.setdefault(kind, {}).update({k: v for k, v in own.items() if k not in ("__dict__", "__weakref__")})
        return piece

    return register


def per_call_site(function: Piece) -> Piece:
    """Compile this function apart for each place that calls it, so that each container it makes has its own type."""
    _PER_CALL_SITE.add(function)
    return function


def is_per_call_site(function: object) -> bool:
    return function in _PER_CALL_SITE


def seldom(function: Piece) -> Piece:
    """A branch that calls this function is seldom taken, so native code keeps it out of the way."""
    _SELDOM.add(function)
    return function


def is_seldom(function: object) -> bool:
    return function in _SELDOM


def piece_for(original: object) -> Any:
    """What to call in its place: the library's function if there is one, else its class, else None."""
    _import_library()
    return _FUNCTIONS.get(id(original)) or _CLASSES.get(id(original))


def class_for(original: object) -> Any:
    """The library's class for the instances of one of CPython's, or None."""
    _import_library()
    return _CLASSES.get(id(original))


def original_of(piece: object) -> Any:
    """CPython's object, or None."""
    return _ORIGINALS.get(piece, (None,))[0]


def methods(kind: type) -> dict[str, Any]:
    _import_library()
    return _METHODS.get(kind, {})


@cache
def _import_library() -> None:
    package = importlib.import_module(__package__)
    for module in pkgutil.walk_packages(package.__path__, f"{__package__}."):
        importlib.import_module(module.name)
