"""The part of Python's library that a piece may use. Any other name is an unknown."""

import builtins
from collections.abc import Callable, Iterable
from functools import partial
from pkgutil import resolve_name
from typing import Any

from pegcheck._languages.watching.unknowns import Unknown

_BUILT_IN = "abs bool chr dict enumerate filter int isinstance iter len list map max min next ord"
_BUILT_IN += " reversed set sorted sum tuple zip Exception"
_IMPORTED = """collections collections:Counter collections:defaultdict copy copy:deepcopy
    itertools itertools:compress operator re unicodedata
    string string:ascii_letters string:ascii_lowercase string:ascii_uppercase"""


def _unless_unknown(function: Callable[[Any], Any], items: Iterable[Any]) -> Any:
    items = list(items)
    unknowns = [each for each in items if isinstance(each, Unknown)]
    return unknowns[0] if unknowns else function(items)


NAMES = {k: v for k, v in vars(builtins).items() if k in _BUILT_IN.split() or k.endswith("Error")}
NAMES |= {name.rpartition(":")[2]: resolve_name(name) for name in _IMPORTED.split()}
NAMES |= {each.__name__: partial(_unless_unknown, each) for each in (all, any)}
NAMES |= {"str": lambda e="": e if isinstance(e, Unknown) else str(e), "__builtins__": {}}
