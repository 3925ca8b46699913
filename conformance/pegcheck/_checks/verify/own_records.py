"""Shows a wrong record of pegcheck's own format as its file has it."""

from pegcheck._checks.verify.codes import written
from pegcheck._core.case import Document
from pegcheck._core.run import Shown, ShownReply, ShownTurn, WrongRecord
from pegcheck._core.text import clip
from pegcheck._files.records import Record
from pegcheck._judging.judge import Judge, Judgement
from pegcheck._notation.alphabet import Alphabet
from pegcheck._notation.convention import Convention
from pegcheck._notation.result import COUNTS, MARKS
from pegcheck_oracle import feedback

_CODES = ("secretCode", "guessedCode")


def describe(
    record: Record, convention: Convention, judge: Judge, found: Judgement
) -> tuple[WrongRecord, Shown | None]:
    case, members = found.case, record.members
    own_id, given = written(members.get("id")), members.get("input", case.input)
    recorded = written(found.actual if found.kind == "rejected-valid" else members.get("output"))
    right = judge.contract.trim(case.output or {}, judge.profile)
    expected = _expected(record, convention, found, right)
    note = found.detail or ("" if found.kind == "wrong-answer" else str(found.kind))
    if not (judge.contract.has_pegs and case.valid):
        shown_input = clip(case.input_text or written(given), 200)
        note = "; ".join(filter(None, [note, f"input {shown_input}"]))
        return WrongRecord(record.place, own_id, "", "", expected, recorded, note), None
    secret, guess = (written((case.input if case.input_text else given)[name]) for name in _CODES)
    wrong = WrongRecord(record.place, own_id, secret, guess, expected, recorded, note)
    if convention.plain or not found.answered:
        return wrong, None
    names = (convention.alphabet or Alphabet()).names
    codes = [tuple(str(names[symbol]) for symbol in case.input[name]) for name in _CODES]
    turn = ShownTurn(
        codes[1],
        _shown(recorded if convention.result else "", found.actual),
        _shown(expected if convention.result else "", right),
        place=record.place,
        id=own_id,
    )
    return wrong, Shown((turn,), codes[0])


def _expected(record: Record, convention: Convention, found: Judgement, right: Document) -> str:
    if not found.case.valid:
        return "a rejection"
    if convention.result:
        pegs = feedback(found.case.input[_CODES[0]], found.case.input[_CODES[1]])
        return convention.result.show(pegs, record.members.get("output"))
    return written(convention.sent(right)) if convention.contract.one_answer else ""


def _shown(text: str, output: Document) -> ShownReply:
    marks = tuple(output.get(MARKS, ()))
    counts = output.get(COUNTS[0], marks.count(2)), output.get(COUNTS[1], marks.count(1))
    return ShownReply(text, counts, marks)
