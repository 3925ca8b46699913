"""Sends a few valid inputs before the cases, to see whether there is a target to judge.

Without that, a target that rejects everything would pass a run of invalid inputs, and a game that
speaks another protocol would be blamed.
"""

import dataclasses
import shlex
from itertools import product

from msgspec.structs import replace

import pegcheck_schemas
from pegcheck._cases.suites import liveness_inputs
from pegcheck._checks.run.session import Session
from pegcheck._config.targets import Command, Target, Url
from pegcheck._core.case import Case
from pegcheck._core.errors import TargetError
from pegcheck._core.observation import Broken, RawReply, Rejected
from pegcheck._core.text import clip
from pegcheck._judging.judge import Judgement
from pegcheck._judging.tally import Example
from pegcheck._notation.expressions import parts_of
from pegcheck._targets.adapter import Budget

_COMMON_BOARDS = tuple(product((4, 5, 6, 3), (6, 8, 10, 26)))
_BOARD_ADVICE = (
    "If it plays only some boards, name them with --length and --symbols.\n"
    "If its symbols are not the numbers from 0, name them, as with --alphabet 1..6."
)
_FIELDS_ADVICE = "If it has field names of its own, map them with --request and --response."


class Probe:
    """Its inputs are not counted, unless the only failure of a run is among them."""

    def __init__(self, session: Session, target: Target) -> None:
        self._session, self._target = session, target
        self._members = pegcheck_schemas.load(f"{session.judge.contract.name}/output")["required"]
        self._seen: list[tuple[Judgement, RawReply]] = []
        self.failure: Example | None = None  # The first.

    def send(self) -> None:
        session = self._session
        self._ask(liveness_inputs(session.judge.contract, session.profile))
        may_refuse_board = self._rejected or isinstance(self._target, Url)
        if may_refuse_board and not (self._answered or self._has_members):
            self._ask(self._on_common_boards())

    def require_protocol(self, is_board_stated: bool) -> None:
        """Give up early on a target that shows no sign of being a scorer, or may be misread."""
        refused = [found.case for found, _ in self._seen if found.kind == "rejected-valid"]
        if refused and self._answered and isinstance(self._target, Url) and not is_board_stated:
            raise TargetError(f"it refused the valid {refused[0].line.decode()}\n{_BOARD_ADVICE}")
        if self._answered or self._session.halted or not self._seen:
            return
        actual = [found.actual for found, _ in self._seen if found.kind == "bad-reply"]
        if actual and self._session.judge.convention.response:
            raise self._error("Check --response, and add --counts-only if there are no marks.")
        parts = (each for each in parts_of(actual and actual[0]) if isinstance(each[1], dict))
        if path := next((path for path, part in parts if part.keys() & self._members), ""):
            response = shlex.quote(f"not_null({path}, {{error: error}})")
            raise self._error(f"It wraps its replies. Add --response {response}")
        if self._has_members:
            return
        if isinstance(self._target, Url):
            from pegcheck._targets.http.adapter import PLAY_ADVICE

            raise self._error(PLAY_ADVICE, _FIELDS_ADVICE, _BOARD_ADVICE)
        if self._rejected:
            raise self._error(_BOARD_ADVICE, _FIELDS_ADVICE)
        if isinstance(self._target, Command) and (prompt := self._session.adapter.prompt()):
            raise TargetError(
                "the target prints before it is asked, and gave no answer to a JSON input\n"
                f"its stdout:\n{prompt}\n"
                f"If it is a game, play it: pegcheck play -- {shlex.join(self._target.words)}"
            )

    def require_answer(self) -> None:
        """For a run that has no valid case of its own."""
        if not (self._answered or self._session.halted):
            raise self._error(_BOARD_ADVICE, _FIELDS_ADVICE)

    def note_failure(self) -> None:
        if judgement := self.failure and self.failure.judgement:
            failed = f"failed ({judgement.kind}) on {clip(judgement.case.line.decode(), 200)}"
            self._session.notes.append(f"Before the cases, and not counted, it {failed}.")

    @property
    def _answered(self) -> bool:
        return any(judgement.answered for judgement, _ in self._seen)

    @property
    def _rejected(self) -> bool:
        return all(judgement.kind == "rejected-valid" for judgement, _ in self._seen)

    @property
    def _has_members(self) -> bool:
        """Whether a reply names a member of the contract's output, so that it is a bad answer."""
        texts = (_text(reply) for found, reply in self._seen if found.kind != "rejected-valid")
        return any(f'"{member}"' in text for text in texts for member in self._members)

    def _ask(self, cases: list[Case]) -> None:
        judge = self._session.judge
        lines = [judge.convention.line(case) for case in cases]
        if not cases or self._session.halted:
            return
        for index, reply in enumerate(self._session.adapter.send(lines, Budget(1, in_order=True))):
            if reply is not None:
                judgement = judge.reply(dataclasses.replace(cases[index], suite="probe"), reply)
                self._seen.append((judgement, reply))
                if judgement.kind and not self.failure:
                    self.failure = Example(judgement, reply, lines[:index].copy)

    def _on_common_boards(self) -> list[Case]:
        contract, profile = self._session.judge.contract, self._session.profile
        (shortest, longest), (fewest, most) = profile.length, profile.symbols
        boards = (
            replace(profile, length=(length, length), symbols=(symbols, symbols))
            for length, symbols in _COMMON_BOARDS
            if shortest <= length <= longest and fewest <= symbols <= most
        )
        possible = (board for board in boards if not contract.profile_error(board))
        return [liveness_inputs(contract, board)[0] for board in possible]

    def _error(self, *advice: str) -> TargetError:
        lines = ["the target answered no valid input"]
        for judgement, reply in self._seen[:1]:
            sent = self._session.judge.convention.line(judgement.case).decode(errors="replace")
            lines.append(f"it was sent {clip(sent, 300)}")
            lines.append(f"and gave {clip(_text(reply), 500) or 'an empty reply'}")
        if stderr := self._session.adapter.stderr:
            lines.append(f"its stderr:\n{stderr}")
        return TargetError("\n".join([*lines, *advice]))


def _text(reply: RawReply) -> str:
    if isinstance(reply, Rejected):
        return reply.detail
    if isinstance(reply, Broken):
        return f"no answer: {reply.detail} {reply.output.decode(errors='replace')}".strip()
    return (reply or b"").decode(errors="replace").strip()
