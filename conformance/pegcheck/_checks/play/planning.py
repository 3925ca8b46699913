"""Plans the next game from what the earlier ones have shown, and left open."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from pegcheck._checks.play.drawing import CodePool
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.game import MAX_TURNS, Aim, GamePlan
from pegcheck._checks.play.keyboard import KeyboardJudge
from pegcheck._checks.play.player import Knowledge
from pegcheck._checks.play.refusals import (
    AGAINST_HARD_MODE,
    REPEATS,
    GuessKind,
    Refusal,
    Unlisted,
    special_kinds,
)
from pegcheck._checks.play.vocabulary import Vocabulary
from pegcheck._config.play import ConsoleConfig, PlayConfig
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.transcript import Code

_MAX_TURNS_TO_REVEAL = 24  # While --reveal has found nothing, since it may take a lost game.
# An error in a scorer may strike two guesses with repeats in three, but hardly this many in a row.
_REFUSALS_TO_BE_SURE = 16


class Planner:
    def __init__(self, config: PlayConfig, vocabulary: Vocabulary | None) -> None:
        self._config, self._vocabulary = config, vocabulary
        self.refused_secrets: list[GuessKind] = []
        board = config.board
        is_special = not vocabulary and board.symbols >= board.length
        self.special_kinds = special_kinds(config.names) if is_special else []

    def guesses(self, evidence: Evidence | None) -> CodePool:
        """Without evidence, the codes are of no kind that a right game may refuse."""
        kinds = self.special_kinds if evidence is None else _refused_kinds(evidence)
        if self._config.repeats in ("secret", "none"):
            kinds = [*kinds, REPEATS]
        words = self._vocabulary.answers if self._vocabulary else ()
        if self._vocabulary and evidence and not _refuses_listed_words(evidence, self._vocabulary):
            words = self._vocabulary.words
        return self._codes(kinds, words, only_words=not (evidence and _takes_any_code(evidence)))

    def secrets(self, evidence: Evidence | None) -> CodePool:
        kinds = self.special_kinds if evidence is None else _refused_kinds(evidence)
        kinds = [*kinds, *self.refused_secrets]
        if not self._config.board.repetition or (evidence and evidence.ignores_repeats_in_secret):
            kinds.append(REPEATS)
        return self._codes(kinds, self._vocabulary.answers if self._vocabulary else ())

    def blind_plan(self, rng: Rng) -> GamePlan:
        config = self._config
        return GamePlan(
            Aim.WIN_SOON, self._knowledge(None), rng, config.turns, config.turns or MAX_TURNS
        )

    def plan(self, evidence: Evidence, number: int, rng: Rng) -> GamePlan:
        config, knowledge = self._config, self._knowledge(evidence)
        is_unrevealed = config.reveal and not any(game.log.secret for game in evidence.games)
        hard_mode = [each for each in evidence.refusals if each.kind == AGAINST_HARD_MODE]
        is_unexplained = evidence.reader.named and len(evidence.wrong) > 1 and not evidence.faults
        return GamePlan(
            aim=self._aim(evidence, number),
            knowledge=knowledge,
            rng=rng,
            turn_limit=_last_turn(evidence),
            most_turns=config.turns or (_MAX_TURNS_TO_REVEAL if is_unrevealed else MAX_TURNS),
            opener=_opener(evidence, rng),
            likely_refused=[c for r in evidence.refusals for c in self._of_kind(r, evidence, rng)],
            illegal_guesses=2 if config.hard_mode else sum(map(_wanted, hard_mode)),
            lowers_a_key=bool(KeyboardJudge(evidence).marks_shown),
            wants_anagram=bool(knowledge.answers) and not evidence.has_anagram,
            repeats_a_guess=is_unexplained and number % 2 == 0,
        )

    def _aim(self, evidence: Evidence, number: int) -> Aim:
        is_revealed_late = self._config.reveal and not all(g.log.secret for g in evidence.games)
        if number % 4 == 2 or (number % 2 == 0 and is_revealed_late):
            return Aim.LOSE
        if not evidence.won and (not evidence.wrong or number % 2):
            return Aim.WIN_SOON
        is_end_open = not (evidence.wrong or _stops_after_a_win(evidence))
        return Aim.WIN_EARLY if is_end_open else Aim.WIN_LATE

    def _knowledge(self, evidence: Evidence | None) -> Knowledge:
        vocabulary, kinds = self._vocabulary, _refused_kinds(evidence) if evidence else []
        return Knowledge(
            codes=self.guesses(evidence),
            answers=vocabulary.answers if vocabulary else (),
            faults=evidence.faults if evidence else (),
            is_hard_mode=self._config.hard_mode or AGAINST_HARD_MODE in kinds,
            may_try_unlisted=bool(vocabulary and not vocabulary.is_closed),
        )

    def _codes(
        self, kinds: Sequence[GuessKind], words: Sequence[Code], only_words: bool = True
    ) -> CodePool:
        barred = [kind for kind in kinds if not isinstance(kind, Unlisted)]

        def allows(code: Code) -> bool:
            return not any(kind.holds(code) for kind in barred)

        return CodePool(self._config.board, allows, words, only_words and bool(words))

    def _of_kind(self, refusal: Refusal, evidence: Evidence, rng: Rng) -> list[Code]:
        """More guesses of a kind that it seems to refuse, and of no other such kind."""
        others = [kind for kind in _refused_kinds(evidence) if kind != refusal.kind]
        words = self.guesses(evidence).words if not isinstance(refusal.kind, Unlisted) else ()
        codes = filter(refusal.kind.holds, self._codes(others, words).drawn([], rng))
        return list(islice(codes, _wanted(refusal)))


def _refused_kinds(evidence: Evidence) -> list[GuessKind]:
    return [refusal.kind for refusal in evidence.refusals]


def _wanted(refusal: Refusal) -> int:
    """How many more guesses of its kind to make in a game."""
    if not refusal.is_proven:
        return 2
    most = _REFUSALS_TO_BE_SURE // (2 if refusal.turns[-1].is_over else 1)  # Each may cost a game.
    return 2 if len(refusal.turns) < most and not isinstance(refusal.kind, Unlisted) else 0


def _takes_any_code(evidence: Evidence) -> bool:
    """Whether a game of words has refused no unlisted code, or none that hard mode allows."""
    kinds = evidence.vocabulary.unlisted_kinds if evidence.vocabulary else ()
    refused = [t for game in evidence.games for t in game.refused if not t.breaks_hard_mode]
    is_refused = any(kind.covers(turn) for kind in kinds for turn in refused)
    return bool(kinds) and not is_refused and {*kinds}.isdisjoint(_refused_kinds(evidence))


def _refuses_listed_words(evidence: Evidence, vocabulary: Vocabulary) -> bool:
    """A project may hold a long list that its game does not use."""
    turns = (turn for game in evidence.games for turn in game.refused if not turn.breaks_hard_mode)
    return any(turn.guess in vocabulary.word_set for turn in turns)


def _opener(evidence: Evidence, rng: Rng) -> Code | None:
    """A guess that was refused for no known reason. In a first turn, only the secret can be why."""
    refused = Counter(
        turn.guess
        for game in evidence.games
        for turn in game.played
        if turn.is_refused and turn is not game.last
        if not any(refusal.explains(turn) for refusal in evidence.refusals)
    )
    taken = {turn.guess for game in evidence.games for turn in game.taken}
    openers = {turn.guess for game in evidence.games for turn in game.turns[:1]}
    untold = [code for code in refused if refused[code] == 1 or code not in openers]
    codes = [code for code in refused if code in taken] if rng.below(4) else []
    codes = codes or untold
    return rng.pick(codes) if codes else None


def _stops_after_a_win(evidence: Evidence) -> bool:
    """Whether a game with turns left has shown that it does."""
    early = (game for game in evidence.won if len(game.taken) < evidence.longest)
    return any(
        g.is_win_shown or any(t.says_loss or t.exchange.response.refused for t in g.afterwards)
        for g in early
    )


def _last_turn(evidence: Evidence) -> int | None:
    """A console game ends in its last turn. Others may say so only at the guess after it."""
    is_console = isinstance(evidence.config.game, ConsoleConfig)
    if evidence.config.turns or (is_console and any(g.played[-1].is_last for g in evidence.lost)):
        return evidence.turn_limit
    return evidence.longest if evidence.lost else None
