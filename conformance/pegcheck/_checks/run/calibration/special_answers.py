"""Many games answer a win, or no match at all, in words. Those then stand for that alone."""

import json
import re
from dataclasses import dataclass, replace
from typing import Any, Literal

from pegcheck._checks.run.calibration.probing import ProbeReplies
from pegcheck._learning.fitting import AnsweredPair, is_right, wrong_rows
from pegcheck._notation import words
from pegcheck._notation.colors import without_colors
from pegcheck._notation.expressions import literal, names_member
from pegcheck._notation.parts import members
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import Counts, Pegs
from pegcheck_oracle import feedback


@dataclass(frozen=True)
class SpecialAnswer:
    row: AnsweredPair
    phrase: str | None = None  # For a win whose words vary: what they always hold.
    varies: bool = False  # They vary, and hold no such phrase.

    def added_to(self, reading: Reading) -> Reading:
        """The reading with a response that turns this answer into the pegs that it stands for."""
        result, right = reading.result, feedback(self.row.secret, self.row.guess)
        tokens = (*result.words, "")  # Pegs have none for a symbol that is absent.
        meant: Any = [tokens[2 - mark] for mark in right.marks]
        if isinstance(result, Counts):
            meant = dict(zip(result.words, (right.black, 0), strict=True))
        test = f"@ == {literal(self.row.reply)}"
        if self.phrase:
            test = f"contains(to_string(@), {literal(self.phrase)})"
        rest = f"({reading.response})" if reading.response else "@"
        return replace(reading, response=f"{test} && {literal(meant)} || {rest}")


def special_answers(reading: Reading, seen: ProbeReplies, is_found: bool) -> list[SpecialAnswer]:
    usual_rows = [*seen.plain, *(row for row in seen.random if is_right(reading, row))]
    usual = " ".join(_text(row.reply) for row in usual_rows)
    every = [*seen.ordinary, *seen.ends, *seen.nulls]
    ends = wrong_rows(reading, seen.ends)
    found = {
        str(row.reply): row
        for row in (*ends, *filter(_meaning, seen.nulls))
        if _is_in_words(reading, row, usual) or _is_blank(reading, row, every, is_found)
    }
    wins = {
        str(row.reply): row
        for row in ends
        if row.secret == row.guess and (str(row.reply) in found or _announces_win(row.reply, usual))
    }
    if len(wins) < 2:
        return list(map(SpecialAnswer, found.values()))
    win = next(iter(wins.values()))
    others = [SpecialAnswer(row) for row in found.values() if _meaning(row) != "win"]
    phrase = words.win_phrase(json.dumps(win.reply))
    if phrase and all((phrase in json.dumps(r.reply)) == (_meaning(r) == "win") for r in every):
        return [*others, SpecialAnswer(win, phrase)]
    return [SpecialAnswer(win, varies=True)]


def _is_in_words(reading: Reading, row: AnsweredPair, usual: str) -> bool:
    """Words that hold no pegs, that no `usual` answer has, and that do not say the opposite."""
    is_win, text = row.secret == row.guess, _text(_said(reading, row.reply))
    numbers = list(members(text).values())
    if numbers not in ([], [feedback(row.secret, row.guess).black]) or words.says_mishap(text):
        return False
    says_win = _announces_win(row.reply, usual)
    if words.denies_win(text) if is_win else says_win and not words.says_no_match(text):
        return False
    only_printed = isinstance(row.reply, dict) and "printed" in row.reply
    if only_printed and not names_member(reading.response, "printed"):
        return says_win  # Other text may be a log line, before a missing return.
    if isinstance(reading.result, Counts):
        return bool(_words(text) - _words(usual))
    if any(len(word) > 1 and word.lower() in text for word in reading.result.words):
        return False
    new_letters = set(filter(str.isalpha, text)) - set(usual)
    return bool(new_letters) or (words.suggests_win if is_win else words.says_no_match)(text)


def _is_blank(reading: Reading, row: AnsweredPair, every: list[AnsweredPair], found: bool) -> bool:
    """Whether it says nothing, and leaves just this case to its caller."""
    meanings = {_meaning(other) for other in every if other.reply == row.reply}
    if any((reading.read(row.reply) or ())[:2]) or len(meanings) > 1:
        return False
    said = _said(reading, row.reply)
    if found:  # Only a user who names the function can say that it must give pegs here.
        is_denial = _meaning(row) == "win" and words.denies_win(_text(said))
        return said is None or not (is_denial or words.says_mishap(_text(said)))
    if row.reply is None and not names_member(reading.response, "printed"):
        # For a win, this is more likely a missing return.
        return isinstance(reading.result, Pegs) and _meaning(row) == "no match"
    return said in ("", None) or (type(said) is int and names_member(reading.response, "printed"))


def _meaning(row: AnsweredPair) -> Literal["win", "no match"] | None:
    if row.secret == row.guess:
        return "win"
    return "no match" if set(row.secret).isdisjoint(row.guess) else None


def _said(reading: Reading, reply: Any) -> Any:
    """If its pegs are printed, a status that it returns is no part of its answer."""
    prints = names_member(reading.response, "printed")
    is_beside_a_status = isinstance(reply, dict) and type(reply.get("returned")) is int
    return reply["printed"] if prints and is_beside_a_status and "printed" in reply else reply


def _announces_win(value: Any, usual: str) -> bool:
    return any(map(words.suggests_win, _words(_text(value)) - _words(usual)))


def _text(value: Any) -> str:
    """In small letters. A member that is false or null counts only if it is about a win."""
    if isinstance(value, list) and True in value:
        value = [item for item in value if item is not None]
    if isinstance(value, dict):
        value = {
            name: member
            for name, member in value.items()
            if (member is not False and member is not None) or words.suggests_win(name)
        }
        value = value["printed"] if set(value) == {"printed"} else value
    if isinstance(value, str):
        return without_colors(value).lower()
    return json.dumps(value, ensure_ascii=False).lower()


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{2,}", text))
