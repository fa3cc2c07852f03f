"""The functions that the compiler supplies itself, each marked with `@supplies`. The files do not use each other."""

from ti92kit.compiler.types.supplied.folding import Folding
from ti92kit.compiler.types.supplied.forms import Forms
from ti92kit.compiler.types.supplied.generators import Generators
from ti92kit.compiler.types.supplied.padding import Padding
from ti92kit.compiler.types.supplied.prepared_calls import PreparedCalls
from ti92kit.compiler.types.supplied.printing import Printing
from ti92kit.compiler.types.supplied.reflection import Reflection
from ti92kit.compiler.types.supplied.sequences import Sequences
from ti92kit.compiler.types.supplied.type_tests import TypeTests


class Supplied(PreparedCalls, Folding, Forms, Generators, Padding, Printing, Reflection, Sequences, TypeTests):
    pass
