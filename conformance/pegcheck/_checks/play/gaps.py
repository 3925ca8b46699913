"""What a pass needs, and games that are all right may still lack."""

import shlex
from collections.abc import Iterator, Sequence
from itertools import islice

from pegcheck._checks.play.choice import ReaderChoice
from pegcheck._checks.play.doubts import reading_in_doubt
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.planning import Planner
from pegcheck._checks.play.refusals import AGAINST_HARD_MODE
from pegcheck._checks.play.screens import as_read, screen
from pegcheck._config.play import DEFAULT_GAMES
from pegcheck._config.presets import WORDLE
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.text import plural
from pegcheck._core.transcript import Code, has_repeats
from pegcheck._judging.transcript_rules import RIGHT, Rule, names_of

# A fault that shows in none of so many pairs is not worth another game.
_PAIRS_TRIED, _GUESSES_A_SECRET = 200, 40
_GAMES_TO_SHOW_A_FIXED_SECRET = 3
_FALSE_ALARMS = 1e-4  # How often a fair game may be said to leave a symbol out.


def gaps(choice: ReaderChoice, planner: Planner) -> Iterator[str]:
    evidence, config = choice.evidence, choice.evidence.config
    games = [game for game in evidence.games if game.turns]
    if not games:
        return
    if config.reveal and not any(game.log.secret for game in games):
        last = max(games, key=lambda game: len(game.played)).played[-1]
        yield f"--reveal found no secret in any game\n{screen(last.exchange.response)}"
    is_known = any(game.secret and game.turns for game in evidence.transcripts)
    if not (is_known or evidence.won) or (evidence.may_be_echo and not choice.is_chosen):
        advice = "list its words in --words FILE" if evidence.vocabulary else "check --alphabet"
        yield (
            f"no game of {len(games)} was won, so the replies prove nothing; {advice}, check"
            f" --length, and how they are read: {shlex.join(evidence.reader.flags)}\n"
            f"{as_read(games[-1].taken, config.names)}"
        )
    elif not choice.is_chosen:
        problem = "the replies are right only if they are read otherwise than their words or marks"
        yield f"{problem} suggest:\n{reading_in_doubt(games[-1], evidence)}"
    elif not config.replay:
        yield from _untested(evidence, planner)


def _untested(evidence: Evidence, planner: Planner) -> Iterator[str]:
    config, count = evidence.config, len(evidence.logs)
    if config.by_position and not evidence.with_marks:
        yield (
            "only counts can be read, and a Wordle needs a mark for each position. Say where they"
            " stand with --reply REGEX and --result marks:G,Y,-"
        )
    elif config.hard_mode and AGAINST_HARD_MODE not in evidence.refused_kinds:
        yield "too few guesses broke hard mode to show that it refuses them; play more --games"
    if count < DEFAULT_GAMES and (faults := names_of(faults_within_reach(evidence, planner))):
        advice = f"Play more --games, such as {DEFAULT_GAMES}"
        if config.board.repetition and not any(map(has_repeats, seen_secrets(evidence))):
            advice += ", or add --repeats guess if no secret repeats a symbol"
        yield f"{plural(count, 'game')} could not have shown the fault {faults[0]}. {advice}"
    if (symbol := _never_drawn(evidence)) is not None:
        yield (
            f"no secret held {config.names[symbol]}, which is no chance in so many games. If"
            f" --alphabet {config.alphabet} is right, that is a bug in how it draws its secret"
        )


def seen_secrets(evidence: Evidence) -> list[Code]:
    return [secret for game in evidence.games if (secret := game.secret)]


def faults_within_reach(
    evidence: Evidence, planner: Planner, secrets: Sequence[Code] | None = None
) -> list[Rule]:
    """The faults that are not ruled out, and that would show with these secrets, or with any."""
    # Only the digit 0 is sure to be the symbol that the faults about zero single out.
    has_zero = evidence.config.names[0] == "0"
    faults = [rule for rule in evidence.faults if has_zero or not rule.singles_out_zero]
    if not faults:
        return []
    rng = Rng.seeded(0, "reach")
    if secrets is None:
        secrets = seen_secrets(evidence)
        # A seed that is played again has the same secret, which shows nothing about other seeds.
        draws = {game.log.seed or game for game in evidence.games if game.secret}
        if len(draws) < _GAMES_TO_SHOW_A_FIXED_SECRET or len(set(secrets)) > 1:
            secrets = list(islice(planner.secrets(evidence).drawn([], rng), _PAIRS_TRIED))
    guesses, marks = planner.guesses(evidence), evidence.with_marks
    drawn = rng.picks(secrets, min(_PAIRS_TRIED, _GUESSES_A_SECRET * len(secrets)))
    pairs = [(secret, guesses.near(secret, rng)) for secret in drawn]
    pairs = [
        (secret, guess) for secret, guess in pairs if guess != secret and guesses.allows(guess)
    ]
    right = [RIGHT.reply(*pair, marks) for pair in pairs]

    def shows(rule: Rule) -> bool:
        return any(rule.reply(*pair, marks) != due for pair, due in zip(pairs, right, strict=True))

    return list(filter(shows, faults))


def _never_drawn(evidence: Evidence) -> int | None:
    """A symbol that none of the game's own secrets holds, if that is too unlikely for chance."""
    drawn = (game for game in evidence.games if not game.log.secret_was_chosen)
    secrets = {secret for game in drawn if (secret := game.secret)}
    length, symbols = evidence.board.length, evidence.board.symbols
    by_chance = symbols * (1 - 1 / symbols) ** (length * len(secrets))
    is_of_words = evidence.vocabulary or symbols >= WORDLE.symbols
    if is_of_words or by_chance > _FALSE_ALARMS:
        return None
    return min(set(range(symbols)).difference(*secrets), default=None)
