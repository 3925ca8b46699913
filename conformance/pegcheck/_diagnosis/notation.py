"""Shows a failed case in the target's own symbols and marks."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pegcheck._core import jsontext
from pegcheck._core.run import Shown, ShownReply, ShownTurn
from pegcheck._judging.judge import Judge
from pegcheck._judging.tally import Example
from pegcheck._notation.colors import without_colors
from pegcheck._notation.parts import Unreadable
from pegcheck_oracle import Feedback

_LONGEST_REPLY = 500


def shown(example: Example, judge: Judge, redact: Callable[[str], str]) -> Shown | None:
    """None where the target has no notation of its own."""
    judgement, convention, contract = example.judgement, judge.convention, judge.contract
    case, alphabet, result = judgement.case, convention.alphabet, convention.result
    if not (contract.has_pegs and case.output and (alphabet or result)):
        return None
    secret, guess = (
        tuple(str(alphabet.names[symbol] if alphabet else symbol) for symbol in case.input[name])
        for name in contract.codes
    )
    right = contract.pegs(contract.trim(case.output, judge.profile))
    given = contract.pegs(judgement.actual) if judgement.answered else None
    value = None
    with suppress(jsontext.NotJson, Unreadable):
        if given and isinstance(example.reply, bytes):
            value = convention.unwrap(jsontext.decode(example.reply))

    def spelled(pegs: Feedback, text: str) -> ShownReply:
        return ShownReply(
            redact(text)[:_LONGEST_REPLY], (pegs.black, pegs.white), tuple(pegs.marks)
        )

    reply = given and spelled(
        given, _text(value) if result else f"{given.black} black, {given.white} white"
    )
    if not given and (actual := judgement.actual) is not None:  # A rejection, or a bad reply.
        said = actual.get("error") or actual if isinstance(actual, dict) else actual
        reply = ShownReply(redact(_text(said))[:_LONGEST_REPLY])
    whole = contract.pegs(case.output)
    right_text = result.show(whole, value) if result and whole else ""
    return Shown((ShownTurn(guess, reply, right and spelled(right, right_text)),), secret)


def _text(value: Any) -> str:
    return (
        without_colors(value) if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    )
