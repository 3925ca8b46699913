"""Translates inputs for a target, and its answers back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pegcheck._contracts.base import Contract
from pegcheck._core import jsontext
from pegcheck._core.case import Case, Document
from pegcheck._core.profile import Profile
from pegcheck._notation.alphabet import Alphabet, Unspellable
from pegcheck._notation.expressions import Inapplicable, parts_of
from pegcheck._notation.parts import Unreadable
from pegcheck._notation.reading import Reading, unwrap
from pegcheck._notation.request import Arguments, Request
from pegcheck._notation.result import Marks, Result

if TYPE_CHECKING:
    from pegcheck._contracts.feedback.grids import Grid

# Rules that a member breaks by itself, whatever the others hold.
_LOCAL_RULES = ("not-a", "missing-field", "out-of-range", "too-short", "too-long", "unknown-value")


@dataclass(frozen=True)
class Convention:
    contract: Contract
    request: Request | None = None
    response: str | None = None
    alphabet: Alphabet | None = None
    result: Result | None = None
    either_order: bool = False  # It is not known which argument of a function is the secret.

    @property
    def rewrites(self) -> bool:
        return bool(self.request or self.alphabet)

    @property
    def guess_first(self) -> bool:
        return bool(self.request and self.request.guess_first)

    @property
    def reading(self) -> Reading | None:
        return Reading(self.response, self.result) if self.result else None

    @property
    def reads_only_counts(self) -> bool:
        return bool(self.result) and not isinstance(self.result, Marks)

    @property
    def plain(self) -> bool:
        return not (self.rewrites or self.response or self.result)

    def line(self, case: Case) -> bytes:
        return jsontext.encode(self.sent(case.input)) if self.rewrites else case.line

    def lines(self, grid: "Grid", span: range) -> bytes:
        """A part of a proof, as it goes on the wire."""
        if self.request and self.request != Arguments(self.guess_first):
            return b"".join(jsontext.encode(self.sent(d)) + b"\n" for d in grid.inputs(span))
        spell = self.alphabet.spell if self.alphabet else list
        if self.request:
            return grid.text_of_arguments(span, spell, self.guess_first)
        return grid.text(span, spell)

    def sent(self, document: Any) -> Any:
        if isinstance(self.request, Arguments) and self.alphabet and isinstance(document, dict):
            codes = {name: self.alphabet.spell(document.get(name)) for name in self.contract.codes}
            return self.request.apply(document | codes)
        document = self._spelled(document)
        return self.request.apply(document) if self.request else document

    def _spelled(self, document: Any) -> Any:
        return self._map_codes(document, self.alphabet.spell) if self.alphabet else document

    def unwrap(self, reply: Any) -> Any:
        return unwrap(self.response, reply)

    def output(self, value: Any) -> Any:
        """The contract's output document, from an unwrapped reply that is no rejection."""
        if self.result:
            return self.result.read(value)
        try:
            return self._map_codes(value, self.alphabet.read) if self.alphabet else value
        except Unspellable as problem:
            raise Unreadable(str(problem)) from None

    def carries(self, case: Case, profile: Profile, example: Document) -> bool:
        """Whether the target would meet what the case is about. `example` is any valid input."""
        if not self.rewrites or (case.valid and case.input_text is None):
            return True
        if case.input_text is not None:
            return case.valid and "strict-json" not in case.tags
        try:
            document, sent = self._spelled(case.input), self.sent(case.input)
        except (Unspellable, Inapplicable):
            return False
        if not self.request:
            return True
        if any(part is example for _, part in parts_of(self.request.apply(example))):
            return document is not None  # An envelope, which JMESPath puts around all but null.
        places = self._places(self.request, example)
        return all(
            field in places and _same(_at(sent, places[field]), document.get(field))
            for field in _fields_involved(case, profile, example)
        )

    def _places(self, request: Request, example: Document) -> dict[str, str]:
        """Where the request puts each member unchanged, found by changing one at a time."""
        example, places = self._spelled(example), {}
        for field, value in example.items():
            other = (not value) if isinstance(value, bool) else value + value or [0]
            try:
                changed = request.apply(example | {field: other})
            except Inapplicable:
                continue
            for path, part in parts_of(request.apply(example)):
                if _same(part, value) and _same(_at(changed, path), other):
                    places[field] = path
        return places

    def _map_codes(self, value: Any, convert: Callable[[Any], Any]) -> Any:
        if isinstance(value, list):
            return [self._map_codes(item, convert) for item in value]
        if not isinstance(value, dict):
            return value
        mapped = {}
        for name, member in value.items():
            if name in self.contract.codes:
                mapped[name] = convert(member)
            elif name in self.contract.code_lists and isinstance(member, list):
                mapped[name] = list(map(convert, member))
            else:
                mapped[name] = self._map_codes(member, convert)
        return mapped


def _fields_involved(case: Case, profile: Profile, example: Document) -> list[str]:
    """The members that a target must see to find an input invalid; "" is the whole document."""
    error = case.error or {}
    field = error["path"].split("/")[1] if error["path"] else ""
    if not isinstance(case.input, dict) or error["code"] == "extra-field":
        return [field if field in example else ""]
    if error["code"].startswith(_LOCAL_RULES):
        return [field]
    # A target of one board knows its size without being told.
    known = {"symbolCount": profile.symbols, "codeLength": profile.length}
    told = {name for name, (low, high) in known.items() if low == high == case.input.get(name)}
    if error["code"] == "wrong-length" and "codeLength" not in example:
        told = {"symbolCount", "possibleColors", "allowRepetition"}
    return [name for name in example if name not in told and name not in profile.set]


def _at(value: Any, path: str) -> Any:
    return dict(parts_of(value)).get(path, "nothing")


def _same(one: Any, other: Any) -> bool:
    return jsontext.encode(one) == jsontext.encode(other)  # Unlike ==, this tells true from 1.
