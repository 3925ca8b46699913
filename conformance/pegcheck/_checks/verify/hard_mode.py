"""Judges `--hard-mode`: a guess that breaks its rules must not have been scored."""

from collections.abc import Sequence

from msgspec.structs import replace

from pegcheck._checks.verify.audit import Audit
from pegcheck._checks.verify.codes import CodeReader
from pegcheck._checks.verify.games import MAX_OPEN_GAMES, MAX_TURNS
from pegcheck._core.ledger import Wrong
from pegcheck._core.run import Advice, Finding, Shown, Totals, WrongRecord
from pegcheck._core.transcript import Turn
from pegcheck._diagnosis.hard_mode import broken_rule
from pegcheck._diagnosis.transcripts import shown_turn
from pegcheck_oracle import hard_mode_violation

_ADVICE = Advice(
    "A guess that breaks the rules of hard mode was scored.",
    "Refuse a guess that moves an exact letter, or has fewer copies of a letter than one reply"
    " revealed.",
)
_WORDLE_TURNS = 6


class HardMode:
    """Without a name for the game, it is the rows that follow each other with one secret."""

    def __init__(self, codes: CodeReader, audit: Audit) -> None:
        self._codes, self._audit = codes, audit
        self._games: dict[str, tuple[bytes, list[Turn]]] = {}
        self._finding: Finding | None = None
        self._count = 0

    def broken_by(self, game: str, secret: bytes, guess: Sequence[int]) -> str | None:
        rows = ((turn.guess, turn.reply.marks or ()) for turn in self._turns(game, secret))
        violation = hard_mode_violation((row for row in rows if len(row[0]) == len(guess)), guess)
        return broken_rule(violation, self._codes.names.__getitem__) if violation else None

    def scored(self, game: str, secret: bytes, turn: Turn, record: WrongRecord) -> bool:
        """Whether the guess is legal. If not, its row has been entered as wrong."""
        turns, rule = self._turns(game, secret), self.broken_by(game, secret, turn.guess)
        self._games.pop(game, None)
        is_over = turn.reply.black == len(turn.guess) or (
            not game and len(turns) == _WORDLE_TURNS - 1
        )
        if not is_over:
            self._games[game] = secret, [*turns, turn][:MAX_TURNS]
        if len(self._games) > MAX_OPEN_GAMES:
            del self._games[next(iter(self._games))]
        if rule:
            reason = f"It breaks hard mode: {rule}."
            self._count += 1
            self._audit.ledger.enter(Wrong())
            self._audit.list_wrong(replace(record, expected="a refusal", note=reason))
            shown = Shown(
                tuple(shown_turn(t, self._codes.names) for t in (*turns, turn)), None, reason
            )
            self._finding = self._finding or Finding(
                "accepted-invalid",
                1,
                (),
                None,
                None,
                None,
                cause="hard-mode",
                shown=shown,
                advice=_ADVICE,
            )
        return not rule

    def finish(self) -> None:
        if self._finding:
            self._audit.findings.append(replace(self._finding, count=self._count))
            self._audit.suites["hard-mode"] += Totals(cases=self._count, failed=self._count)

    def _turns(self, game: str, secret: bytes) -> list[Turn]:
        own_secret, turns = self._games.get(game, (secret, []))
        return turns if own_secret == secret else []
