"""Judges a reply to a case. Proofs and long files ask once for each kind of pair and reply."""

from functools import cache
from typing import Any

from msgspec import Struct

import pegcheck_schemas
from pegcheck._core import jsontext
from pegcheck._core.case import Case, Document
from pegcheck._core.observation import Broken, Reason, Rejected
from pegcheck._core.profile import Profile
from pegcheck._core.run import Kind
from pegcheck._notation.convention import Convention
from pegcheck._notation.parts import Unreadable
from pegcheck_oracle import InvalidInput
from pegcheck_oracle._validation import Schema

_CAUSES: dict[Reason, str] = {
    "too-long": "too-long",
    "extra-lines": "extra-lines",
    "unavailable": "unavailable",
    "batch": "batch",
    "answers-once": "batch",
}
_ANSWERS_KEPT, _LONGEST_KEPT = 4096, 256
_RANGES = ("minimum", "maximum", "minItems", "maxItems", "enum")


class Judgement(Struct, frozen=True):
    """The result of one case. A pass has no `kind`. Each kind and `cause` makes one finding."""

    case: Case
    kind: Kind | None
    actual: Any = None
    cause: str = ""
    detail: str = ""

    @property
    def answered(self) -> bool:
        """Whether `actual` is a well-formed answer to a valid input, right or wrong."""
        return self.case.valid and self.kind in (None, "wrong-answer")


class Judge:
    def __init__(self, convention: Convention, profile: Profile) -> None:
        self.convention = convention
        self.contract = convention.contract
        self.profile = profile
        self._ignored = self.contract.ignored(profile)
        self._shape = _shape(self.contract.name, self._ignored)
        self._answers: dict[bytes, Document] = {}  # A board has few replies, so each is read once.

    def reply(self, case: Case, reply: bytes | Rejected | Broken) -> Judgement:
        if isinstance(reply, Rejected) or (
            isinstance(reply, Broken) and reply.may_reject and not case.valid
        ):
            return _rejection(case, {"error": reply.detail})
        if isinstance(reply, Broken):
            cause = _CAUSES.get(reply.reason, "" if case.valid else "invalid-input")
            return Judgement(case, reply.kind, _text(reply.output) or None, cause, reply.detail)
        if case.valid and (actual := self._answers.get(reply)) is not None:
            return self._compare(case, actual)
        try:
            value = jsontext.decode(reply)
        except jsontext.NotJson as problem:
            detail = f"the reply cannot be read: {problem}"
            return Judgement(case, "bad-reply", _text(reply), "not-json", detail)
        judgement = self.value(case, value)
        if judgement.answered and len(reply) < _LONGEST_KEPT and len(self._answers) < _ANSWERS_KEPT:
            self._answers[reply] = judgement.actual
        return judgement

    def value(self, case: Case, reply: Any) -> Judgement:
        actual = reply
        try:
            actual = self.convention.unwrap(reply)
            if _rejects(actual):
                return _rejection(case, actual)
            actual = self.convention.output(actual)
            if isinstance(actual, dict) and ("error" in actual or self._ignored):
                left_out = ("error", *self._ignored)
                actual = {name: value for name, value in actual.items() if name not in left_out}
            self._shape.check(actual)
        except (Unreadable, InvalidInput) as problem:
            return _malformed(case, reply, actual, problem)
        return self._compare(case, actual) if case.valid else _acceptance(case, actual)

    def _compare(self, case: Case, actual: Document) -> Judgement:
        """It must equal the oracle's answer. Only `secret` and `solver` have many right ones."""
        if problem := self.contract.check_answer(case, actual, self.profile):
            return Judgement(case, "wrong-answer", actual, *problem)
        return Judgement(case, None, actual)


def _rejects(value: Any) -> bool:
    error = value.get("error") if isinstance(value, dict) else None
    return not (error is None or error is False or error == "")


def _rejection(case: Case, actual: Any) -> Judgement:
    return Judgement(case, "rejected-valid" if case.valid else None, actual)


def _acceptance(case: Case, actual: Any) -> Judgement:
    return Judgement(case, "accepted-invalid", actual, (case.error or {})["code"])


def _malformed(case: Case, reply: Any, actual: Any, problem: Exception) -> Judgement:
    if _rejects(reply):  # It is a rejection, which the user's --response did not pass on.
        return _rejection(case, reply)
    if not case.valid and isinstance(actual, dict):
        return _acceptance(case, actual)
    cause = problem.code if isinstance(problem, InvalidInput) else "unreadable"
    if isinstance(problem, InvalidInput) and cause == "missing-field":
        cause += ":" + problem.path.rpartition("/")[2]
    return Judgement(case, "bad-reply", actual, cause, f"in the reply, {problem}")


def _text(output: bytes) -> str:
    return output[:8192].decode(errors="backslashreplace")


@cache
def _shape(contract: str, ignored: tuple[str, ...]) -> Schema:
    """The output schema without its ranges: an impossible value is a wrong answer."""
    schema = _without_ranges(pegcheck_schemas.load(f"{contract}/output"))
    schema["required"] = [name for name in schema["required"] if name not in ignored]
    return Schema(schema)


def _without_ranges(node: Document) -> Document:
    return {
        key: _without_ranges(value) if isinstance(value, dict) else value
        for key, value in node.items()
        if key not in _RANGES
    }
