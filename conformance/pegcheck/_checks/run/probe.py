"""Sends a few valid inputs before the cases, to see whether there is a target to judge.

Without that, a target that rejects everything would pass a run of invalid inputs, and a game that
speaks another protocol would be blamed. After failures, it asks whether they lie off its board.
"""

import dataclasses
import shlex
from collections.abc import Iterable
from itertools import product

from msgspec.structs import replace

import pegcheck_schemas
from pegcheck._cases.suites import liveness_inputs
from pegcheck._checks.run.session import Session
from pegcheck._config.config import Config
from pegcheck._config.targets import Command, Target, Url
from pegcheck._contracts.base import nearest
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.case import Case
from pegcheck._core.errors import TargetError
from pegcheck._core.observation import Broken, RawReply, Rejected
from pegcheck._core.profile import Profile, Span
from pegcheck._core.text import clip, show_span
from pegcheck._judging.judge import Judgement
from pegcheck._judging.tally import Example
from pegcheck._notation.expressions import parts_of
from pegcheck._targets.adapter import Budget

_COMMON_BOARDS = tuple(product((4, 5, 6, 3), (6, 8, 10, 26, 4)))
_ODD_BOARDS = ((12, 30), (3, 30))  # No game has them. The first is too large for some contracts.
_SAMPLE = 50
_BOARD_ADVICE = (
    "If it plays only some boards, name them with --length and --symbols, and --repeats.\n"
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
            boards = self._boards(_COMMON_BOARDS)
            self._ask([liveness_inputs(session.judge.contract, board)[0] for board in boards])

    def require_protocol(self, is_board_stated: bool) -> None:
        """Give up early on a target that shows no sign of being a scorer, or may be misread."""
        refused = [found.case for found, _ in self._seen if found.kind == "rejected-valid"]
        if refused and self._answered and not is_board_stated:
            raise TargetError(f"it refused the valid {refused[0].line.decode()}\n{_BOARD_ADVICE}")
        if self._answered or self._session.adapter.stop.requested or not self._seen:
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

    def doubt(self, config: Config) -> str:
        """Why the failures of the run may be no fault. Empty if the blame stands."""
        session, tally, profile = self._session, self._session.tally, self._session.profile
        kinds = {kind for kind, _ in tally.groups}
        if not kinds or ("wrong-answer" in kinds and tally.faults.matching()):
            return ""
        if all(cause == "unavailable" for _, cause in tally.groups):
            return "a gateway or a busy server answered; try again with --jobs 1, or bypass it"
        if session.adapter.may_reply_later and "response" not in config.stated:
            return "it answers HTTP 202, so its reply may come later. If not, add --response @"
        spans = {"length": profile.length, "symbols": profile.symbols}
        stated = (span for name, span in spans.items() if name in config.stated)
        is_claimed = any(low < high for low, high in stated) or config.baseline
        if is_claimed or config.cases or config.words or not (board := self._own_board()):
            return ""
        every = " ".join(f"--{name} {show_span(span)}" for name, span in spans.items())
        return (
            "it fails on some boards, but is right on a sample of another.\nIf it is written for"
            f" one board, name it, as with --length {board.length[0]} --symbols {board.symbols[0]}"
            f"\nIf it is for all: {every}"
        )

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

    def _ask(self, cases: list[Case]) -> bool:
        """Whether it gets them all right."""
        judge, right = self._session.judge, 0
        lines = [judge.convention.line(case) for case in cases]
        if not cases or self._session.adapter.stop.requested:
            return False
        for index, reply in enumerate(self._session.adapter.send(lines, Budget(1, in_order=True))):
            if reply is not None:
                judgement = judge.reply(dataclasses.replace(cases[index], suite="probe"), reply)
                self._seen.append((judgement, reply))
                right += not judgement.kind
                if judgement.kind and not self.failure:
                    self.failure = Example(judgement, reply, lines[:index].copy)
        return right == len(cases)

    def _boards(self, shapes: Iterable[Span]) -> list[Profile]:
        """The boards of the profile that are nearest to these lengths and symbol counts."""
        contract, profile = self._session.judge.contract, self._session.profile
        near = ((nearest(n, profile.length), nearest(k, profile.symbols)) for n, k in shapes)
        boards = (replace(profile, length=(n, n), symbols=(k, k)) for n, k in dict.fromkeys(near))
        return [board for board in boards if not contract.profile_error(board)]

    def _own_board(self) -> Profile | None:
        """A common board that it gets right. If it gets an odd one right, it is written for all."""
        contract, rng = self._session.judge.contract, Rng.seeded(0, "probe")
        failed = {shape for (shape, is_failure) in +self._session.tally.shapes if is_failure}

        def plays(board: Profile) -> bool:
            sample = (Case(contract.name, "", contract.sample(rng, board)) for _ in range(_SAMPLE))
            is_clean = (board.length[0], board.symbols[0]) not in failed
            return is_clean and all(map(self._ask, (liveness_inputs(contract, board), [*sample])))

        if not failed or any(map(plays, self._boards(_ODD_BOARDS)[:1])):
            return None
        return next(filter(plays, self._boards(_COMMON_BOARDS)), None)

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
