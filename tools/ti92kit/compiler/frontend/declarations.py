"""What a function's `def` line says, and the versions of the function that calls ask for."""

import ast
import inspect
from dataclasses import dataclass, replace
from types import FunctionType
from typing import TypeVar

from ti92._language import PRIMITIVE_MARK
from ti92.errors import Location
from ti92kit.compiler.frontend import annotations, kinds
from ti92kit.compiler.frontend.kinds import GenericKind, Kind, ListKind, TupleKind
from ti92kit.compiler.frontend.problems import Rejected
from ti92kit.compiler.frontend.values import Known
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.source.files import Source
from ti92kit.compiler.source.hints import annotations_of
from ti92kit.compiler.source.names import mangled

Substitution = dict[TypeVar, Kind]


@dataclass(eq=False)
class Declaration:
    function: FunctionType
    source: Source
    definition: ast.FunctionDef
    signature: inspect.Signature
    parameters: dict[str, Kind]
    result: Kind
    implied: dict[str, Known]  # the `cls` of a class method

    @property
    def is_primitive(self) -> bool:
        return hasattr(self.function, PRIMITIVE_MARK)

    @property
    def is_library(self) -> bool:
        return self.function.__module__.partition(".")[0] in ("ti92", "ti92kit")

    @property
    def expected(self) -> dict[str, Kind | None]:
        """Each parameter's kind, or None where the argument decides it."""
        return {name: None if is_generic(kind) else kind for name, kind in self.parameters.items()}


@dataclass(eq=False)
class Instance:
    declaration: Declaration
    parameters: dict[str, Kind]
    result: Kind
    function: ir.Function
    takes_place: bool  # its last parameter is the caller's place, for its checks to report
    called_from: Location | None  # of a library's function: the program's own line that first led to it
    generation: int  # how many generic calls lead here


def is_generic(kind: Kind) -> bool:
    inner = kind.items if isinstance(kind, TupleKind) else [kind.item] if isinstance(kind, ListKind) else []
    return isinstance(kind, GenericKind) or any(map(is_generic, inner))


def infer(declared: Kind, actual: Kind, found: Substitution) -> None:
    match declared, actual:
        case GenericKind(variable, None), _ if variable:
            found[variable] = kinds.join(found.get(variable, actual), actual) or found[variable]
        case (ListKind(item) | GenericKind(_, item), ListKind()) if item:
            infer(item, actual.item, found)
        case (ListKind(item, True) | GenericKind(_, item), TupleKind(parts)) if item:
            for part in parts:
                infer(item, part, found)
        case TupleKind(), TupleKind():
            for pair in zip(declared.items, actual.items, strict=False):
                infer(*pair, found)


def substitute(kind: Kind, found: Substitution, actual: Kind | None = None) -> Kind:
    """`actual` is the argument's kind, which settles whether a Sequence is a list or a tuple."""
    match kind:
        case GenericKind(_, item) if item and actual:
            wanted = substitute(item, found)
            alike = isinstance(actual, ListKind) and kinds.stored_alike(actual.item, wanted)
            return kinds.required(actual) if alike else ListKind(wanted, frozen=not isinstance(actual, ListKind))
        case GenericKind(variable):
            if variable is None or variable not in found:
                raise Rejected(f"the arguments do not say what {kind} is", "write list[...] or tuple[..., ...]")
            return found[variable]
        case ListKind(item, frozen, optional):
            return ListKind(substitute(item, found), frozen, optional)
        case TupleKind(items, named):
            return TupleKind(tuple(substitute(item, found) for item in items), named)
    return kind


def declare(function: FunctionType, source: Source, definition: ast.FunctionDef) -> Declaration | list[Rejected]:
    """Read the `def` line, or return all that is wrong with it."""
    problems: list[Rejected] = []
    owner = _owner(function)
    namespace = function.__globals__ | ({"Self": owner} if owner else {})

    def kind_of(name: str, node: ast.AST) -> Kind:
        try:
            kind = annotations.resolve(annotations_of(function)[name], namespace)
            return kind or annotations.class_kind(annotations_of(function)[name])
        except Rejected as error:
            problems.append(Rejected(error.message, error.hint, source.locate(node)))
            return kinds.UNKNOWN

    args = definition.args
    for gathering in filter(None, (args.vararg, args.kwarg)):
        hint = "give each parameter a name, or take a tuple"
        problems.append(Rejected("compiled functions cannot gather arguments", hint, source.locate(gathering)))
    for node in ast.walk(definition):
        if owner and isinstance(node, ast.Name) and (private := mangled(owner.__name__, node.id)) != node.id:
            if private not in function.__code__.co_varnames:
                problems.append(Rejected(f"here `{node.id}` means `{private}`", "rename it", source.locate(node)))
    signature = inspect.signature(function, follow_wrapped=False)
    member = vars(owner).get(function.__name__) if owner else None
    parameters: dict[str, Kind] = {}
    implied: dict[str, Known] = {}
    for index, arg in enumerate([*args.posonlyargs, *args.args, *args.kwonlyargs]):
        place = source.locate(arg)
        if index == 0 and isinstance(member, classmethod):
            implied[arg.arg] = Known(owner)
        elif arg.annotation is not None and arg.arg in annotations_of(function):
            parameters[arg.arg] = kind_of(arg.arg, arg.annotation)
        elif index == 0 and owner and not isinstance(member, staticmethod):
            parameters[arg.arg] = annotations.class_kind(owner)
        else:
            problems.append(
                Rejected(f"the parameter `{arg.arg}` has no type", f"write `{arg.arg}: int` or the like", place)
            )
        if _is_mutable(signature.parameters[arg.arg].default):
            hint = "make the default None, or pass the object in every call"
            problems.append(Rejected(f"every call would share the default of `{arg.arg}`", hint, place))
    if function.__name__ in ("__eq__", "__ne__") and len(parameters) == 2:  # Python passes None, whatever is declared
        name, kind = list(parameters.items())[1]
        parameters[name] = replace(kind, optional=True) if isinstance(kind, kinds.RecordKind) else kind
    result = kind_of("return", definition.returns) if definition.returns else kinds.NONE
    kept = [parameter for name, parameter in signature.parameters.items() if name not in implied]
    return problems or Declaration(
        function, source, definition, signature.replace(parameters=kept), parameters, result, implied
    )


def _is_mutable(value: object) -> bool:
    if isinstance(value, tuple):
        return any(map(_is_mutable, value))
    is_record = hasattr(type(value), "__dataclass_fields__")
    return isinstance(value, list | dict | set) or (is_record and not annotations.is_frozen(type(value)))


def _owner(function: FunctionType) -> type | None:
    """The class whose method this is."""
    first, *rest = function.__qualname__.split(".")
    found = function.__globals__.get(first) if rest else None
    for name in rest[:-1]:
        found = getattr(found, name, None)
    member = vars(found).get(function.__name__) if isinstance(found, type) else None
    inner = getattr(member, "__func__", function)  # another class may have taken the name since
    return found if isinstance(found, type) and inner is function else None
