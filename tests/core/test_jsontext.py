import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pegcheck._core import jsontext

TEXTS = st.text('ab1e.,[]-\\"\x7f\n\xe9\ud800') | st.sampled_from(["null", "true", "1e5"])
ATOMS = st.none() | st.booleans() | st.integers() | st.floats(allow_infinity=False) | TEXTS
VALUES = st.recursive(
    ATOMS, lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner), max_leaves=4
)


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(VALUES)
def test_encode_writes_what_the_standard_library_writes(value):
    assert jsontext.encode(value) == json.dumps(value, separators=(",", ":")).encode()


def test_encode_keeps_numbers_that_libraries_spell_differently():
    values = [1e100, 1e-7, 4.0, float("inf"), 2**70, -(2**70)]
    assert [jsontext.encode([value]) for value in values] == [
        b"[1e+100]",
        b"[1e-07]",
        b"[4.0]",
        b"[1e999]",
        b"[1180591620717411303424]",
        b"[-1180591620717411303424]",
    ]


def test_a_member_may_come_twice_only_with_one_value():
    assert jsontext.decode(b'{"a": 1, "b": {"a": 2}, "a": 1}') == {"a": 1, "b": {"a": 2}}
    with pytest.raises(jsontext.NotJson, match="'a' two different values"):
        jsontext.decode(b'[{"a": 1, "a": 2}]')
