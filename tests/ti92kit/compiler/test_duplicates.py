import pytest

from ti92.errors import Location
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.floats import Float
from ti92kit.compiler.lower.duplicates import merge_duplicates

AT = Location("main.py", 1, 1)


def version(number=0.0, never_returns=False):
    body = [ir.Primitive("show", [Float(number)], [], location=AT)]
    return ir.Function("show", [], [], body, AT, never_returns=never_returns)


@pytest.mark.parametrize(("other", "count"), [({}, 1), ({"never_returns": True}, 2), ({"number": -0.0}, 2)])
def test_only_versions_that_act_alike_are_merged(other, count):
    calls = [ir.Call(function, [], [], location=AT) for function in (version(), version(**other))]
    merge_duplicates([ir.Function("main", [], [], list(calls), AT)])
    assert len({call.function for call in calls}) == count
