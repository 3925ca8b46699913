"""The `secret` contract: codes drawn fairly, judged many at a time."""

from collections.abc import Iterator

from msgspec.structs import replace

from pegcheck._contracts.base import LiveTarget
from pegcheck._contracts.secret import advice, audit
from pegcheck._contracts.secret.faults import FAULTS
from pegcheck._contracts.shared import boards
from pegcheck._contracts.shared.boards import BoardContract
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.case import Case, Document
from pegcheck._core.profile import Profile
from pegcheck._core.run import Run
from pegcheck_oracle._board import MAX_CODES, Board


class Secret(BoardContract):
    name = "secret"
    suites = ("boundary", "invalid", "draws")
    live_suites = ("draws",)
    options = ("draws",)
    faults = FAULTS
    one_answer = repeatable = False
    caveat = "A secret has no one right value: fairness is judged only by pegcheck run."

    def unchecked(self, profile: Profile) -> list[str]:
        others = set(boards.boards_of(profile)) - set(boards.known_boards(profile, boards.EIGHTEEN))
        return [f"fairness on other boards {boards.NAME_ONE}"] if others else []

    def explained(self, run: Run) -> Run:
        findings = (advice.explained(self, run, finding) for finding in run.findings)
        return replace(run, findings=tuple(findings))

    def sample(self, rng: Rng, profile: Profile) -> Document:
        return boards.random_board(rng, profile, boards.PLAIN_LIMIT).document()

    def inputs(self, suite: str, profile: Profile, rng: Rng) -> Iterator[Document]:
        return (board.document() for board in boards.edge_boards(profile, MAX_CODES))

    def inputs_to_break(self, profile: Profile) -> Iterator[Document]:
        return (board.document() for board in boards.plain_boards(profile))

    def violations(self, base: Document, profile: Profile) -> Iterator[Document]:
        return (board.document() for board in boards.bad_boards(Board.of(base), profile))

    def run_live_suite(self, suite: str, session: LiveTarget, rng: Rng) -> None:
        audit.play(session, boards.known_boards(session.profile, boards.EIGHTEEN))

    def check_answer(
        self, case: Case, actual: Document, profile: Profile
    ) -> tuple[str, str] | None:
        problem = boards.illegality(Board.of(case.input), "/secretCode", actual["secretCode"])
        return ("illegal-code", problem) if problem else None


CONTRACT = Secret()
