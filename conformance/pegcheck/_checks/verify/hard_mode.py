"""Judges `--hard-mode`: a guess that breaks its rules must not have been scored."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pegcheck._checks.verify.audit import Audit
from pegcheck._checks.verify.columns import FEWEST_TURNS
from pegcheck._checks.verify.games import MAX_OPEN_GAMES, MAX_TURNS
from pegcheck._checks.verify.table_row import CannotJudge, TableRow
from pegcheck._core.ledger import Wrong
from pegcheck._core.run import Advice, Finding, Shown, Totals
from pegcheck._core.transcript import Turn
from pegcheck._diagnosis.hard_mode import broken_rule
from pegcheck._diagnosis.transcripts import shown_turn
from pegcheck_oracle import hard_mode_violation

_ADVICE = Advice(
    "A guess that breaks the rules of hard mode was scored.",
    "Refuse a guess that moves an exact letter, or has fewer copies of a letter than one reply"
    " revealed.",
)


class HardMode:
    """Without a name for the game, it is the rows that follow each other with one secret."""

    def __init__(self, names: Sequence[str], audit: Audit) -> None:
        self._names, self._audit = names, audit
        self._games: dict[str, tuple[bytes, list[Turn]]] = {}
        self._first: Shown | None = None
        self._count = 0

    def broken_by(self, game: str, secret: bytes, guess: Sequence[int]) -> str | None:
        rows = ((turn.guess, turn.reply.marks or ()) for turn in self._turns(game, secret))
        violation = hard_mode_violation((row for row in rows if len(row[0]) == len(guess)), guess)
        return broken_rule(violation, self._names.__getitem__) if violation else None

    def admits(self, row: TableRow, secret: bytes, own_turns: Iterable[Turn]) -> bool:
        """Whether a scored guess is legal. If not, its row has been entered as wrong."""
        if not self._audit.config.hard_mode:
            return True
        turn = next((t for t in own_turns if len(t.reply.marks or ()) == len(t.guess)), None)
        if not turn:
            raise CannotJudge("--hard-mode needs a reply with a mark for each position")
        rule = self.broken_by(row.game, secret, turn.guess)
        turns = [*self._turns(row.game, secret), turn]
        self._games.pop(row.game, None)  # The last used comes last.
        if turn.reply.black != len(turn.guess) and (row.game or len(turns) < FEWEST_TURNS):
            self._games[row.game] = secret, turns[:MAX_TURNS]
        if len(self._games) > MAX_OPEN_GAMES:
            del self._games[next(iter(self._games))]
        if rule:
            reason = f"It breaks hard mode: {rule}."
            self._audit.list_wrong(row.as_wrong("a refusal", turn.text, reason))
            self._audit.ledger.enter(Wrong())
            self._count += 1
            shown = Shown(tuple(shown_turn(each, self._names) for each in turns), None, reason)
            self._first = self._first or shown
        return not rule

    def finish(self) -> None:
        if self._count:
            self._audit.suites["hard-mode"] += Totals(cases=self._count, failed=self._count)
            finding = Finding("accepted-invalid", self._count, (), None, None, None, advice=_ADVICE)
            self._audit.findings.append(replace(finding, cause="hard-mode", shown=self._first))

    def _turns(self, game: str, secret: bytes) -> list[Turn]:
        own_secret, turns = self._games.get(game, (secret, []))
        return turns if own_secret == secret else []
