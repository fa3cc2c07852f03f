"""UTF-8, ASCII and Latin-1, with their errors."""

from typing import Any

from ti92kit.compiler.stdlib.arguments import as_str, cannot
from ti92kit.compiler.stdlib.intrinsics import append, decimal, item, length
from ti92kit.compiler.stdlib.registry import methods_of


def _limit(encoding: Any) -> int:
    """The first code that the encoding does not write as one byte. Only UTF-8 goes further, and gives 0."""
    if encoding is None:
        return 0
    name = as_str(encoding).lower().replace("-", "").replace("_", "")
    if name == "utf8":
        return 0
    if name == "ascii":
        return 128
    if name != "latin1" and name != "iso88591":
        cannot("use the encoding " + encoding)
    return 256


def _is_strict(errors: Any) -> bool:
    if errors is None or errors == "strict":
        return True
    if errors != "ignore" and errors != "replace":
        cannot("handle errors with " + errors)
    return False


def encoded(text: str, encoding: Any, errors: Any) -> list[int]:
    limit = _limit(encoding)
    result: list[int] = []
    for at in range(length(text)):
        code = ord(text[at])
        if code < (limit or 128):
            append(result, code)
        elif limit == 0:
            append(result, 192 + code // 64)
            append(result, 128 + code % 64)
        elif _is_strict(errors):
            end = at
            while end < length(text) and not text[end].isascii():
                end += 1
            raise UnicodeEncodeError("ascii", text, at, end, "ordinal not in range(128)")
        elif errors == "replace":
            append(result, ord("?"))
    return result


def decoded(codes: list[int], encoding: Any, errors: Any) -> str:
    limit = _limit(encoding)
    text = ""
    at = 0
    while at < length(codes):
        code, end, fault = item(codes, at), at + 1, ""
        if code >= (limit or 128):
            code, end, fault = (code, end, "ordinal not in range(128)") if limit else _sequence_at(codes, at)
        if not fault:
            text += chr(code)
        elif _is_strict(errors):
            raise UnicodeDecodeError("ascii" if limit else "utf-8", bytes(codes), at, end, fault)
        elif errors == "replace":
            cannot("show the replacement character")
        at = end
    return text


def _sequence_at(codes: list[int], start: int) -> tuple[int, int, str]:
    """A character of UTF-8, where it ends, and what is wrong with it."""
    first = item(codes, start)
    if not 0xC2 <= first <= 0xF4:
        return 0, start + 1, "invalid start byte"
    size = 2 if first < 0xE0 else 3 if first < 0xF0 else 4
    code = first % (128 >> size)
    low, high = 0xA0 if first == 0xE0 else 0x90 if first == 0xF0 else 0x80, 0xBF
    high = 0x9F if first == 0xED else 0x8F if first == 0xF4 else high
    for at in range(start + 1, start + size):
        if at == length(codes):
            return 0, at, "unexpected end of data"
        if not low <= item(codes, at) <= high:
            return 0, at, "invalid continuation byte"
        code, low, high = code % 0x8000 * 64 + item(codes, at) % 64, 0x80, 0xBF
    return code, start + size, ""


@methods_of(UnicodeDecodeError, UnicodeEncodeError)
class CodecErrorMethods:
    encoding = property(lambda self: self.args[0])
    object = property(lambda self: self.args[1])
    start = property(lambda self: self.args[2])
    end = property(lambda self: self.args[3])
    reason = property(lambda self: self.args[4])

    def __init__(self: Any, encoding: str, source: Any, start: int, end: int, reason: str, /) -> None:
        self.args = encoding, source, start, end, reason

    def __str__(self: Any) -> str:
        source, start = self.object, self.start
        verb, unit = ("encode", "character") if isinstance(source, str) else ("decode", "byte")
        if self.end != start + 1:
            what = "s in position " + decimal(start) + "-" + decimal(self.end - 1)
        else:
            shown = f" '\\x{ord(source[start]):02x}'" if isinstance(source, str) else f" 0x{source[start]:02x}"
            what = shown + " in position " + decimal(start)
        return f"'{self.encoding}' codec can't {verb} {unit}{what}: {self.reason}"
