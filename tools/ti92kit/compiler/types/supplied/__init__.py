"""The functions that the compiler supplies itself, each marked with `@supplies`."""

from ti92kit.compiler.types.supplied.folding import Folding
from ti92kit.compiler.types.supplied.generators import Generators
from ti92kit.compiler.types.supplied.padding import Padding
from ti92kit.compiler.types.supplied.prepared_calls import PreparedCalls
from ti92kit.compiler.types.supplied.printing import Printing
from ti92kit.compiler.types.supplied.reflection import Reflection
from ti92kit.compiler.types.supplied.saved_attributes import SavedAttributes
from ti92kit.compiler.types.supplied.sequences import Sequences
from ti92kit.compiler.types.supplied.type_tests import TypeTests


class Supplied(
    PreparedCalls, Folding, SavedAttributes, Generators, Padding, Printing, Reflection, Sequences, TypeTests
):
    pass
