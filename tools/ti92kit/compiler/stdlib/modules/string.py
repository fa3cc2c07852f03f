"""`string`."""

import string
from typing import Any

from ti92kit.compiler.stdlib.failures import no_attribute
from ti92kit.compiler.stdlib.intrinsics import type_name
from ti92kit.compiler.stdlib.registry import stands_for


@stands_for(string.capwords)
def capwords(s: str, sep: Any = None) -> str:
    if sep and not isinstance(sep, str):
        no_attribute("'" + type_name(sep) + "' object", "join")
    return (sep or " ").join([word.capitalize() for word in s.split(sep)])
