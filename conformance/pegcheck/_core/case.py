"""A case: one input, and what the oracle makes of it."""

from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b
from typing import Any

from pegcheck._core import jsontext
from pegcheck_oracle import InvalidInput, validate
from pegcheck_oracle._rules import is_valid, rules

Document = dict[str, Any]

# Raised whenever cases are added to the suites. No case is ever changed or taken away.
SUITES_VERSION = 3
CASES_NAMED = 5  # How many of its failing cases a finding lists.


@dataclass(frozen=True)
class Case:
    """An input with its right `output`, or with the `error` that rejects it.

    `input_text` is set where the exact text matters; `input` is `None` if that is not JSON.
    `exposes` names the catalogued faults that a golden case catches. `since` is the version of the
    suites that added the case.
    """

    contract: str
    suite: str
    input: Any
    valid: bool = True
    input_text: str | None = None
    name: str | None = None
    description: str = ""
    exposes: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    since: int = 1

    @property
    def id(self) -> str:
        """Unique within a run, and the same in every run."""
        return self.name or f"{self.suite}/{blake2b(self.line, digest_size=6).hexdigest()}"

    @property
    def tags(self) -> tuple[str, ...]:
        """What `--only` and `--skip` match, besides the id."""
        tags = (self.suite, "valid" if self.valid else "invalid", *self.labels, *self.exposes)
        return tuple(dict.fromkeys(tags))

    @cached_property
    def line(self) -> bytes:
        """The input as it goes on the wire."""
        if self.input_text is None:
            return jsontext.encode(self.input)
        return self.input_text.encode(errors="backslashreplace")

    @cached_property
    def output(self) -> Document | None:
        return rules(self.contract).answer(self.input) if self.valid else None

    @cached_property
    def error(self) -> Document | None:
        return None if self.valid else rejection(self.contract, self.line)

    def spelled(self, document: Any, output: Any) -> "Case":
        """The same case in a user's notation, which the oracle cannot answer."""
        case = replace(self, input=document, name=self.id)
        vars(case)["output"] = output  # Where `cached_property` keeps it.
        return case


def rejection(contract: str, line: bytes) -> Document | None:
    """The oracle's `{"code", "path", "message"}` for a line, or `None` if the line is valid."""
    try:
        validate(contract, read_input(line))
    except InvalidInput as problem:
        error: Document = problem.rejection()["error"]
        return error
    return None


def read_input(line: bytes) -> Any:
    try:
        return jsontext.decode(line, last_wins=True)
    except jsontext.NotJson as problem:
        raise InvalidInput("not-json", "", f"the input cannot be read: {problem}") from None


def from_text(contract: str, suite: str, text: str, **fields: Any) -> Case:
    """The case whose input is exactly `text`."""
    try:
        document = read_input(text.encode(errors="backslashreplace"))
    except InvalidInput:
        document = None
    return Case(contract, suite, document, is_valid(contract, document), text, **fields)
