"""Results, exceptions and functions, described as JSON."""

from __future__ import annotations

import enum
import math
import numbers
import opcode
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

_DEEPEST = 6
_MOST_NAMES = 100
_RAISE = opcode.opmap["RAISE_VARARGS"]  # What `raise` and `assert` compile to.
_STANDARD_LIBRARY = Path(enum.__file__).parent


def plain(value: Any, of_enum: str = "name", depth: int = 0) -> Any:
    """A result as JSON, keeping the names of its parts."""
    if type(value) in (list, tuple) and {int, str}.issuperset(map(type, value)):
        return value
    if isinstance(value, enum.Enum):
        value = getattr(value, of_enum)
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    if value is None or isinstance(value, (int, float, str)):
        return value
    if depth > _DEEPEST:
        return "..."
    if type(value) not in (list, tuple, dict):
        value = _unpacked(value)
    if isinstance(value, dict):
        return {
            str(plain(key, of_enum, _DEEPEST)): plain(member, of_enum, depth + 1)
            for key, member in value.items()
        }
    if isinstance(value, (list, tuple)):
        return [plain(item, of_enum, depth + 1) for item in value]
    return value


def _unpacked(value: Any) -> Any:
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, Mapping) or hasattr(value, "_asdict"):
        return dict(value if isinstance(value, Mapping) else value._asdict())
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "model_dump"):
        return value.model_dump(by_alias=True)
    if isinstance(value, Iterable) and not hasattr(value, "__dataclass_fields__"):
        return list(value)
    fields = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ()), *dir(value)]
    members = {name: getattr(value, name, None) for name in fields if not name.startswith("_")}
    return {name: member for name, member in members.items() if not callable(member)}


def _place(code: CodeType, line: int | None) -> str:
    """Empty unless the code is the user's."""
    file = Path(code.co_filename)
    is_library = _STANDARD_LIBRARY in file.parents or "site-packages" in file.parts
    is_ours = file.parent == Path(__file__).parent or file.name == "--call"
    return "" if is_library or is_ours else f"{file.name}:{line}"


def running_at(frame: FrameType | None) -> str:
    """The innermost line of the user's code."""
    while frame and not _place(frame.f_code, frame.f_lineno):
        frame = frame.f_back
    return _place(frame.f_code, frame.f_lineno) if frame else ""


def error_of(error: BaseException) -> dict[str, Any]:
    facts: dict[str, Any] = {
        "classes": [kind.__name__ for kind in type(error).__mro__[:-1]],
        "message": str(error)[:500],
    }
    trace, place = error.__traceback__, ""
    while trace:
        code = trace.tb_frame.f_code
        place = _place(code, trace.tb_lineno) or place
        is_raise = code.co_code[trace.tb_lasti] == _RAISE
        facts["by_mistake"] = not (is_raise and _place(code, trace.tb_lineno))
        trace = trace.tb_next
    facts["place"] = place
    if isinstance(error, ModuleNotFoundError):
        facts.update(kind="missing-package", name=error.name or "")
    elif isinstance(error, NameError):
        # NameError.name came with Python 3.10.
        facts.update(kind="missing-name", name="".join(re.findall(r"'(\w+)'", str(error))[:1]))
    elif isinstance(error, SyntaxError):
        facts.update(kind="syntax", place="")  # Its message has the place.
    elif isinstance(error, (TypeError, AttributeError)):
        facts["kind"] = "wrong-type"
    return facts


def parameters_of(function: Callable[..., Any]) -> list[dict[str, Any]]:
    import inspect  # It is slow to load, and only the first process of a run needs it.

    options: dict[str, Any] = {}
    if sys.version_info >= (3, 14):  # Annotations may name what is imported only for type checkers.
        import annotationlib

        options["annotation_format"] = annotationlib.Format.STRING
    try:
        every = inspect.signature(function, **options).parameters.values()
    except ValueError:  # Written in C, without a signature.
        return [{"name": "", "rest": True}]
    return [
        {
            "name": parameter.name,
            "optional": parameter.default is not parameter.empty,
            "rest": parameter.kind == parameter.VAR_POSITIONAL,
        }
        for parameter in every
        if parameter.kind not in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD)
    ]


def constants_of(scope: Mapping[str, Any]) -> list[list[str]]:
    """The short collections of strings in a scope."""
    return [
        sorted(value) if isinstance(value, (set, frozenset)) else list(value)
        for name, value in list(scope.items())
        if not name.startswith("__") and isinstance(value, (str, list, tuple, dict, set, frozenset))
        if len(value) <= _MOST_NAMES and all(isinstance(item, str) for item in value)
    ]
