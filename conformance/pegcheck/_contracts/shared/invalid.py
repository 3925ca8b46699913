"""Breaks a valid input, one rule at a time, by walking its schema.

A bad value is made from the good one, so that coercing, clamping, cutting or wrapping it would
give a valid input: a lenient target then answers, and is caught.
"""

import json
import math
from collections.abc import Iterator
from functools import cache
from typing import Any

import pegcheck_schemas
from pegcheck._contracts.base import Contract
from pegcheck._core import jsontext
from pegcheck._core.case import Case, Document, from_text
from pegcheck._core.profile import Profile
from pegcheck_oracle._rules import is_valid

FAR_TOO_MANY = 10_001
_WRAPS = [sign * 2**bits for bits in (8, 16, 32, 64) for sign in (1, -1)]

_schema = cache(pegcheck_schemas.load)


def broken(contract: Contract, base: Document, profile: Profile) -> Iterator[Any]:
    """Invalid inputs that each differ from `base` in one way."""
    schema = _schema(f"{contract.name}/input")
    yield from _replacements(schema, base, schema)
    yield from (d for d in contract.violations(base, profile) if not is_valid(contract.name, d))


def invalid_cases(contract: Contract, profile: Profile) -> Iterator[Case]:
    for base in contract.inputs_to_break(profile):
        for document in broken(contract, base, profile):
            yield invalid_case(contract.name, "invalid", document)
        if profile.strict_json:
            yield from _not_json(contract.name, jsontext.encode(base).decode())
    for document in contract.extra_invalid_inputs(profile):
        yield invalid_case(contract.name, "invalid", document)


def invalid_case(contract: str, suite: str, document: Any) -> Case:
    case = Case(contract, suite, document, valid=False)
    if b"1e999" in case.line:  # No JSON library would write it back as it is.
        return Case(contract, suite, document, valid=False, input_text=case.line.decode())
    return case


def _not_json(contract: str, text: str) -> Iterator[Case]:
    first = next((i for i, char in enumerate(text) if char.isdigit()), None)
    texts = [text[:-1], text[: len(text) // 2], "{", "NaN"]
    if first and text[first - 1] in ":[":
        end = next(i for i in range(first, len(text)) if not text[i].isdigit())
        texts += [text[:first] + word + text[end:] for word in ("NaN", "Infinity")]
    return (from_text(contract, "invalid", t, labels=("strict-json",)) for t in texts)


def _replacements(node: Document, value: Any, root: Document) -> Iterator[Any]:
    if "$ref" in node:
        node = root["$defs"][node["$ref"].rpartition("/")[2]]
    yield None
    if node["type"] != "array":  # An array in an array would have the wrong length too.
        yield [value]
    match node["type"]:
        case "integer":
            yield from _bad_integers(value, node["minimum"], node["maximum"])
        case "boolean":
            yield from (int(value), json.dumps(value), "", {})
        case "string":
            yield from (0, 1, True, {})
            if "enum" in node:
                yield from (value.upper(), f"{value} ", value[:-1], f"{value}s", "", "constructor")
        case "array":
            yield from _bad_arrays(node, value, root)
        case "object":
            yield from _bad_objects(node, value, root)


def _bad_integers(value: int, low: int, high: int) -> Iterator[Any]:
    yield from (str(value), True, False, {}, value + 0.5, value + 2**-40, math.inf, -math.inf)
    yield from (low - 0.5, low - 1, high + 1, 10**9, 1e30)
    if value > low:
        yield value - 0.5
    if -value < low:
        yield -value
    yield from (value + wrap for wrap in _WRAPS)


def _bad_arrays(node: Document, value: list[Any], root: Document) -> Iterator[Any]:
    yield from ("".join(map(str, value)), json.dumps(value), len(value), False, {})
    yield {str(index): item for index, item in enumerate(value)} | {"length": len(value)}
    if node.get("minItems"):
        yield []
    if not value:
        return
    if not node.get("uniqueItems"):  # Padding would break that rule too.
        for count in (node["maxItems"] + 1, 256 + len(value), FAR_TOO_MANY):
            if count <= 512 or len(jsontext.encode(value[0])) < 4:  # Keep within servers' limits.
                yield padded(value, count)
    for index in sorted({0, len(value) - 1}):
        for item in _replacements(node["items"], value[index], root):
            yield replaced(value, index, item)


def _bad_objects(node: Document, value: Document, root: Document) -> Iterator[Any]:
    yield from ([], list(value.values()), json.dumps(value), 0, True, {})
    first = next(iter(value))
    for name in ("extra", "__proto__", "constructor", first.upper()):
        yield value | {name: value[first]}
    yield from ({"extra": 0} | value, value | {"extra": None}, value | {"": "an empty name"})
    for name, member in value.items():
        rest = {key: other for key, other in value.items() if key != name}
        yield from (rest, rest | {name.capitalize(): member})
        for bad in _replacements(node["properties"][name], member, root):
            yield value | {name: bad}


def replaced(items: list[Any], index: int, item: Any) -> list[Any]:
    copy = items.copy()
    copy[index] = item
    return copy


def padded(items: list[Any], count: int) -> list[Any]:
    return items + items[:1] * (count - len(items))
