"""Many games answer a win, or no match at all, in words. Those then stand for that alone."""

import json
import re
from dataclasses import replace
from typing import Any

from pegcheck._calibration import messages
from pegcheck._calibration.fitting import wrong
from pegcheck._calibration.probing import Trial
from pegcheck._contracts.shared.pairs import Pair
from pegcheck._core.errors import TargetError
from pegcheck._core.profile import Profile
from pegcheck._mapping.convention import Convention
from pegcheck._mapping.result import members
from pegcheck_oracle import feedback

_WIN = re.compile(r"\b(win|won|congrat|correct|crack|guessed|success|victor|solved|bravo)")
_NOTHING = re.compile(r"\b(no|none|nothing|wrong|incorrect|bagels)\b")
_LOSS = re.compile(r"\b(los[et]|wrong|incorrect|sorry|fail|false)")
_MISHAP = re.compile(r"\b(error|invalid|undefined|nan|null)\b")


def with_verdicts(read: Convention, trial: Trial, profile: Profile) -> tuple[Convention, list[str]]:
    """The convention that reads the function's verdicts as pegs, and a note on each."""
    result, (plain, ends, full) = read.pegs, trial.answers()
    usual = " ".join(_text(v) for _, v in [*plain, *(a for a in full if not wrong(read, [a]))])
    ends = [answer for answer in ends if wrong(read, [answer])]
    verdicts = {str(v): (pair, v) for pair, v in ends if _is_verdict(read, pair, v, usual)}
    if result.form == "pegs":
        for pair, reply in trial.failures():
            if reply == b"null" and not any(feedback(*pair).marks):
                verdicts["None"] = pair, None
    cheers = {
        str(v): v for (s, g), v in ends if s == g and (str(v) in verdicts or _cheers(v, usual))
    }
    if len(cheers) > 1:
        raise TargetError(messages.unsteady_verdict(next(iter(cheers.values()))))
    if verdicts and profile.length[0] < profile.length[1]:
        raise TargetError(messages.unsteady_verdict(next(iter(verdicts.values()))[1]))
    for pair, value in verdicts.values():
        read = _with_verdict(read, pair, value)
    return read, [messages.verdict(*entry) for entry in verdicts.values()]


def _is_verdict(read: Convention, pair: Pair, value: Any, usual: str) -> bool:
    """Words that hold no pegs, that no `usual` answer has, and that do not say the opposite."""
    is_win, text = pair[0] == pair[1], _text(value)
    result, prints = read.pegs, "printed" in (read.response or "")
    numbers = list(members(text).values())
    if numbers not in ([], [feedback(*pair)[0]]) or _MISHAP.search(text):
        return False
    if _LOSS.search(text) if is_win else _cheers(value, usual) and not _NOTHING.search(text):
        return False
    if isinstance(value, dict) and "printed" in value and not prints:
        return _cheers(value, usual)  # Any other text may be a log line, before a missing return.
    if result.form == "counts":
        return bool(_words(text) - _words(usual))
    if any(len(word) > 1 and word.lower() in text for word in result.words):
        return False
    new_letters = set(filter(str.isalpha, text)) - set(usual)
    return bool(new_letters or (_WIN if is_win else _NOTHING).search(text))


def _cheers(value: Any, usual: str) -> bool:
    return any(_WIN.match(word) or word == "true" for word in _words(_text(value)) - _words(usual))


def _text(value: Any) -> str:
    if isinstance(value, dict) and set(value) == {"printed"}:
        value = value["printed"]
    return (value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)).lower()


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{2,}", text))


def _with_verdict(convention: Convention, pair: Pair, value: Any) -> Convention:
    """The convention with a response that turns the verdict into the pegs that it stands for."""
    result, (black, _, marks) = convention.pegs, feedback(*pair)
    meant: Any = [result.words[2 - mark] if result.form == "marks" else "" for mark in marks]
    if result.form != "marks" and black:
        meant = [result.words[0]] * black
    if result.form == "counts":
        meant = dict(zip(result.words, (black, 0), strict=True))
    said, meant = (json.dumps(v, ensure_ascii=False).replace("`", "\\`") for v in (value, meant))
    rest = f"({convention.response})" if convention.response else "@"
    return replace(convention, response=f"@ == `{said}` && `{meant}` || {rest}")
