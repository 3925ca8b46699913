"""What every report says of a finding, besides its example."""

import re
import shlex
from collections.abc import Iterator

from pegcheck._contracts import contract_named
from pegcheck._contracts.base import Fault
from pegcheck._core.run import Advice, Finding, Run, Shown
from pegcheck._core.text import clip, safe
from pegcheck._reports import wording
from pegcheck._reports.reasons import reason
from pegcheck._reports.rows import as_shown

ORDER_UNKNOWN = (
    "The order of the arguments is not known, so the secret and the guess may be the other way"
    " round."
)
_REFUSAL = Advice(
    symptom="It refuses codes that repeat a symbol. Every answer that it gave was right.",
    fix="If the game allows repeated symbols, score such codes like any other.",
)
COMMAND_TITLES = {"reproduce": "To see its answer", "recheck": "To check a fix"}
_LONGEST_COMMAND = 4000
_FAULTS_SHOWN, _SCREEN_LINES = 3, 12


class Explanation:
    """Each member is empty where there is nothing to say."""

    def __init__(self, run: Run, finding: Finding) -> None:
        advice = finding.advice or (_REFUSAL if run.refuses_repeats else Advice())
        faults = _faults(run, finding.faults)[:_FAULTS_SHOWN]
        causes = [f"{f.name}: {f.cause}" if len(faults) > 1 else f.cause for f in faults]
        self.causes = [advice.cause] if advice.cause else causes
        self.fixes = [advice.fix] if advice.fix else list(dict.fromkeys(f.fix for f in faults))
        self.symptom = advice.symptom
        self.what_is_wrong = [*filter(None, [*self.causes, self.symptom])] or [_in_general(finding)]
        self.nearest = _nearest(run, advice)
        self.why = _why(finding)
        self.records = list(_records(finding.shown)) if finding.shown else []
        self.cases = self.seen = ""
        if wording.unfair_boards(run, finding):  # Their names say more.
            return
        if finding.case_ids and not self.records:
            ids_shown = 3 if len("".join(finding.case_ids[:3])) < 80 else 2
            self.cases = wording.first_few(finding.case_ids, ids_shown, finding.count)
        if not (finding.faults or advice.symptom):  # Nothing better is known.
            self.seen = ", and ".join(finding.shared)


def _in_general(finding: Finding) -> str:
    if _is_contradiction(finding):
        return "No secret gives all of its replies."
    return f"It {wording.KINDS[finding.kind]}."


def _faults(run: Run, names: tuple[str, ...]) -> list[Fault]:
    return [fault for fault in contract_named(run.contract).faults if fault.name in names]


def _nearest(run: Run, advice: Advice) -> str:
    if not advice.nearest:
        return ""
    text = f"Not certain: it resembles {advice.nearest}"
    if advice.nearest_share is not None:  # Rounded down, so that it never says 100% for less.
        text += f", which explains {int(100 * advice.nearest_share)}% of the answers"
    return " ".join([f"{text}.", *(fault.cause for fault in _faults(run, (advice.nearest,)))])


def _why(finding: Finding) -> str:
    if not (shown := as_shown(finding)):
        return ""
    wrong = next((turn for turn in shown.turns if turn.right), None)
    if shown.reason or not (shown.secret and wrong and wrong.right and wrong.reply):
        return shown.reason
    return clip(reason(shown.secret, wrong.guess, wrong.right, wrong.reply), 600)


def _records(shown: Shown) -> Iterator[str]:
    for turn in shown.turns:
        if words := [word for word in (turn.place, turn.id and f"id {turn.id}") if word]:
            yield clip(", ".join(words), 300)


def _is_contradiction(finding: Finding) -> bool:
    hidden = finding.shown is not None and finding.shown.secret is None
    return hidden and finding.kind == "wrong-answer"


def example_title(finding: Finding) -> str:
    if finding.shown and _is_contradiction(finding):
        if len(finding.shown.turns) == 1:
            return "A reply that cannot be true"
        return f"The {'fewest ' if finding.smallest else ''}replies that cannot all be true"
    return "The smallest example" if finding.smallest else "An example"


def commands(finding: Finding) -> dict[str, str]:
    """By their names in `COMMAND_TITLES`."""
    texts = {"reproduce": finding.reproduce, "recheck": finding.recheck}
    return {name: _one_line(text, name) for name, text in texts.items() if text}


def _one_line(command: str, member: str) -> str:
    """A report spells out what cannot be seen, so the shell has to put that back."""
    if len(command) > _LONGEST_COMMAND:
        return f"# Too long to show: see {member} in the --json report"
    if command.isprintable():
        return command
    spelt = "".join(c if c.isprintable() and c != "\\" else _in_octal(c) for c in command)
    return f'eval "$(printf %b {shlex.quote(spelt)})"'


def _in_octal(character: str) -> str:
    return "".join(f"\\0{byte:03o}" for byte in character.encode(errors="replace"))


def screen(finding: Finding) -> list[str]:
    """What the game showed for the turns of the finding."""
    turns = finding.shown.turns if finding.shown else ()
    return [line for turn in turns for line in _last_lines(turn.screen, _SCREEN_LINES)]


def stderr_tail(finding: Finding, count: int = 6) -> list[str]:
    """Node and Java put the message above the stack, so only its top frame is kept."""
    text = re.sub(r"(?m)^([ \t]+at .*\n)(?:[ \t]+at .*\n?)+", r"\1", finding.stderr)
    return _last_lines(text, count)


def _last_lines(text: str, count: int) -> list[str]:
    lines = [line.expandtabs(4).rstrip() for line in text.splitlines() if line.strip()]
    return [safe(clip(line, 200)) for line in lines[-count:]]
