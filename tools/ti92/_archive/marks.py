"""What the writer and the reader agree on."""

from typing import Any, Final

from ti92 import _forms as forms

FORMAT: Final = 3
# A class's mark is its number among the names, times STYLES, plus one of these.
PLAIN, AGAIN, APART, SHARED, STYLES = 0, 1, 2, 4, 8
RUN: Final = 65536  # marks are stored in runs, as the mark plus this for each repeat
BY_NAME: Final = RUN - 1  # in place of a record's count of fields: it is laid out as any other object
SIGNS: Final = "0123456789.-+einfa"  # of a number's text, which is packed
SIGNS_IN_A_NUMBER: Final = 7


def saved_name_of(value: Any) -> Any:
    return forms.known(forms.saved_name, type(value))


def field_count(cls: type) -> int:
    return len(forms.field_names(cls))
