"""Lets the library's functions run under CPython as they do when compiled."""

import builtins
import sys
from collections.abc import Mapping

import pytest

from ti92kit.compiler.stdlib import iteration, registry


class IteratorCursor:
    def __init__(self, source):
        self.iterator = iter(source)

    def _has(self, position):
        self.value = next(self.iterator, self)
        return self.value is not self

    def _at(self, position):
        return self.value

    def __iter__(self):
        return self.iterator


def is_value_class(kind):
    return issubclass(kind, tuple) and kind.__module__.startswith(registry.__package__)


def compiled_isinstance(value, kinds):
    if not builtins.isinstance(kinds, tuple):
        if kinds is tuple and is_value_class(type(value)):
            return False
        return builtins.isinstance(value, (kinds, registry.class_for(dict if kinds is Mapping else kinds) or ()))
    return any(compiled_isinstance(value, kind) for kind in kinds)


def iterate(self):
    place = self._cursor_()
    return iteration.relay(place) if hasattr(place, "_has") else iter(place)


def library_modules():
    registry.piece_for(len)
    return [module for name, module in sys.modules.items() if name.startswith(registry.__package__ + ".")]


@pytest.fixture(scope="module", autouse=True)
def _as_compiled():
    with pytest.MonkeyPatch.context() as patch:
        for module in library_modules():
            if module.__name__.rpartition(".")[2] in ("registry", "formats", "intrinsics"):
                continue
            patch.setattr(module, "isinstance", compiled_isinstance, raising=False)
            if hasattr(module, "cursor"):
                patch.setattr(module, "cursor", IteratorCursor)
            for kind in list(vars(module).values()):
                if isinstance(kind, type) and "_cursor_" in vars(kind) and not kind.__name__.endswith("Methods"):
                    patch.setattr(kind, "__iter__", iterate, raising=False)
        yield


SETTINGS = {"either_target": "is_basic", "either_shape": "has_shape"}


def pytest_generate_tests(metafunc):
    """A test with one of these parameters runs with each answer of the intrinsic."""
    for parameter, intrinsic in SETTINGS.items():
        if parameter in metafunc.fixturenames:
            metafunc.parametrize(parameter, [False, True], ids=[f"not_{intrinsic}", intrinsic])


@pytest.fixture(autouse=True)
def _settings(request, monkeypatch):
    for parameter, intrinsic in SETTINGS.items():
        if parameter in request.fixturenames and request.getfixturevalue(parameter):
            for module in library_modules():
                if hasattr(module, intrinsic):
                    monkeypatch.setattr(module, intrinsic, lambda *_: True)
