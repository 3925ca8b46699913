"""Rejections that name the rule, the field and the value."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import Any

import pegcheck_schemas

Document = dict[str, Any]


class InvalidInput(ValueError):
    """An input breaks the rule `code` at the JSON Pointer `path`."""

    def __init__(self, code: str, path: str, message: str) -> None:
        super().__init__(code, path, message)
        self.code = code
        self.path = path
        self.message = message

    def __str__(self) -> str:
        return self.message

    def rejection(self) -> Document:
        """The reply that rejects the input."""
        return {"error": {"code": self.code, "path": self.path, "message": self.message}}


def invalid(code: str, path: str, value: Any, problem: str) -> InvalidInput:
    """A rejection that reads "FIELD is VALUE, but PROBLEM"."""
    return InvalidInput(code, path, f"{path or 'the document'} is {_show(value)}, but {problem}")


def check_symbols(path: str, code: Sequence[int], symbol_count: int) -> None:
    for position, symbol in enumerate(code):
        if symbol >= symbol_count:
            problem = f"it must be below symbolCount, which is {symbol_count}"
            raise invalid("symbol-out-of-range", f"{path}/{position}", symbol, problem)


def check_length(path: str, code: Sequence[object], length: int) -> None:
    if len(code) != length:
        problem = f"its length must be {length}, not {len(code)}"
        raise invalid("wrong-length", path, code, problem)


def check_distinct(path: str, code: Sequence[object]) -> None:
    for position, symbol in enumerate(code):
        if symbol in code[:position]:
            problem = "it came before and allowRepetition is false"
            raise invalid("repeated-symbol", f"{path}/{position}", symbol, problem)


class Schema:
    """Checks documents with a fast validator, and explains failures with a thorough one."""

    def __init__(self, schema: Document) -> None:
        import jsonschema_rs

        self._schema = schema
        self._gate = jsonschema_rs.Draft202012Validator(schema)

    def fits(self, document: Any) -> bool:
        try:
            return self._gate.is_valid(document)
        except ValueError:  # It cannot read a lone surrogate, or what is not JSON, such as a set.
            return self._first_error(document) is None

    def check(self, document: Any) -> None:
        if not self.fits(document) and (error := self._first_error(document)):
            raise _explain(error)

    def _first_error(self, document: Any) -> Any:
        return next(self._explainer.iter_errors(document), None)

    @cached_property
    def _explainer(self) -> Any:
        from jsonschema import Draft202012Validator, validators

        extend: Any = validators.extend
        return extend(Draft202012Validator, {"items": _errors_in_items})(self._schema)


def _errors_in_items(validator: Any, schema: Document, items: Any, _: Document) -> Iterator[Any]:
    """A long code has few different symbols, and it is enough to look at each once."""
    seen = set()
    for index, item in enumerate(items) if isinstance(items, list) else ():
        if (text := repr(item)) not in seen:
            seen.add(text)
            yield from validator.descend(item, schema, path=index)


def check_schema(name: str, document: Any) -> None:
    schema_named(name).check(document)


@cache
def schema_named(name: str) -> Schema:
    return Schema(pegcheck_schemas.load(name))


def _explain(error: Any) -> InvalidInput:
    """Put a validator's error in our own words, which do not change with its version."""
    path, value, limit = _pointer(error.absolute_path), error.instance, error.validator_value
    match error.validator:
        case "required":
            path += _pointer([next(name for name in limit if name not in value)])
            return InvalidInput("missing-field", path, f"{path} is missing")
        case "additionalProperties":
            name = next(name for name in value if name not in error.schema["properties"])
            path += _pointer([name])
            return invalid("extra-field", path, value[name], "there is no such field")
        case "type":
            kind = limit if isinstance(limit, str) else limit[0]
            noun = f"an {kind}" if kind[0] in "aio" else f"a {kind}"
            return invalid(f"not-{noun.replace(' ', '-')}", path, value, f"it must be {noun}")
        case "minimum" | "maximum":
            is_symbol = error.schema.get("title") == "symbol"
            bound = "least" if error.validator == "minimum" else "most"
            code = "symbol-out-of-range" if is_symbol else "out-of-range"
            return invalid(code, path, value, f"it must be at {bound} {limit}")
        case "minItems":
            return invalid("too-short", path, value, f"its length must be at least {limit}")
        case "maxItems" | "maxLength":
            problem = f"its length must be at most {limit}, not {len(value)}"
            return invalid("too-long", path, value, problem)
        case "uniqueItems":
            return invalid("duplicate-entry", path, value, "its entries must differ")
        case _:
            allowed = ", ".join(map(_show, limit if error.validator == "enum" else [limit]))
            return invalid("unknown-value", path, value, f"it must be one of: {allowed}")


def _pointer(steps: Iterable[object]) -> str:
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in steps)


def _show(value: Any) -> str:
    text = json.dumps(value, default=repr, skipkeys=True)
    return text if len(text) <= 60 else f"{text[:57]}..."
