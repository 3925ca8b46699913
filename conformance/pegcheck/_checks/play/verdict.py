"""What the games prove: that the game is wrong, that it is right, or that a flag is in doubt."""

import shlex
from collections.abc import Sequence

from pegcheck._checks.play.choice import Choice
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.read_game import ReadGame, is_right
from pegcheck._checks.play.refusals import Refusal
from pegcheck._checks.play.rows import GameLog, Row
from pegcheck._config.play import ConsoleGame, PlayConfig
from pegcheck._core.observation import Response
from pegcheck._core.text import plural
from pegcheck._core.transcript import spelled
from pegcheck._judging.transcript_judge import wrong_flag
from pegcheck._judging.transcript_rules import names_of
from pegcheck._notation.words import says_win

_WRONG_GAMES_FOR_CERTAINTY = 3
_GAMES_TO_GIVE_UP_AFTER = 10
_ROWS_SHOWN, _LINES_SHOWN = 6, 20

_PIN_ADVICE = (
    "Say where the reply stands with --reply REGEX, such as"
    " --reply '(?P<black>\\d) exact, (?P<white>\\d) near', or with --response and --result."
)


def is_certain(choice: Choice, config: PlayConfig) -> bool:
    """Whether more games would not change the verdict."""
    evidence = choice.judged or choice.best
    broken = failures(evidence)
    if len(broken) > 1 or any(row.failure and row.failure.kind == "timeout" for _, row in broken):
        return True
    if _refused_symbol([r for r in evidence.refusals if r.is_said or choice.judged], config):
        return True
    if len(evidence.wrong) < _WRONG_GAMES_FOR_CERTAINTY:
        return False
    if blame_problem(choice, config):
        return not evidence.faults and len(evidence.games) >= _GAMES_TO_GIVE_UP_AFTER
    return len(names_of(evidence.faults)) <= 1


def failures(evidence: Evidence) -> list[tuple[ReadGame, Row]]:
    """The crashes and hangs on a guess whose symbols the game has taken in other guesses."""
    taken = {s for game in evidence.transcripts for turn in game.turns for s in turn.guess}
    broken = ((g, g.rows[-1]) for g in evidence.games if g.rows and g.rows[-1].failure)
    return [(game, row) for game, row in broken if game.log.is_replay or taken >= set(row.guess)]


def blame_problem(choice: Choice, config: PlayConfig) -> str | None:
    """Why the wrong games may be no fault of the game."""
    evidence = choice.judged or choice.best
    if symbol := _refused_symbol(evidence.refusals, config):
        return symbol
    for refusal in evidence.possible_refusals:
        if evidence.is_right_without(refusal.kind):
            return _possibly_refused(refusal, config)
    is_hidden = [transcript.secret is None for transcript in evidence.transcripts]
    transcripts = [
        evidence.completed(game) if hidden and game.winning_guess else transcript
        for game, transcript, hidden in zip(
            evidence.games, evidence.transcripts, is_hidden, strict=True
        )
    ]
    # A win that is only inferred, from the one secret that was left, presumes the stated board.
    won = (game.rows[-1] for game in evidence.games if game.winning_guess)
    wins_said = sum(row.says_win and says_win(row.exchange.response.text) for row in won)
    if other := wrong_flag(transcripts, wins_said, bool(evidence.faults)):
        return (
            f"the replies contradict each other on this board, but not on another. {other.message}"
            f"\n{_rows(evidence.wrong[0].rows, config)}"
        )
    if not config.code_as and (typed := _half_scored_guess(evidence)):
        return (
            f"the replies contradict each other, but it may score each character of {typed!r}:"
            " no guess got more than half of the pegs. Say how a guess is written, as with"
            f" --code-as string\n{_rows(evidence.wrong[0].rows, config)}"
        )
    if choice.judged is None:
        return (
            "the replies contradict each other, but pegcheck may have misread them. It read:\n"
            f"{_doubted_reading(evidence.wrong[0], evidence, config)}"
        )
    return None


def _half_scored_guess(evidence: Evidence) -> str | None:
    """A guess as it was typed, if the game may take the blanks or commas in it for pegs."""
    typed = evidence.wrong[0].rows[0].exchange.response.typed
    if typed[1:2] not in (" ", ",") or evidence.faults or evidence.wins_shown:
        return None
    replies = (turn.reply for game in evidence.transcripts for turn in game.turns)
    half = (evidence.board.length + 1) // 2
    return typed if all(reply.black + reply.white <= half for reply in replies) else None


def pass_problem(choice: Choice, config: PlayConfig) -> str | None:
    """Why games that are all right do not show that the game is."""
    evidence = choice.judged or choice.best
    if symbol := _refused_symbol(evidence.refusals, config):
        return symbol
    for game in evidence.games:
        if game.rows and (row := game.rows[-1]).failure:
            return (
                f"{row.failure.detail} at the guess {spelled(row.guess, config.names)}, which has a"
                f" symbol that it never scored; check --alphabet\n{screen(row.exchange.response)}"
            )
    if evidence.disputed:
        return _disputed(evidence.disputed[0], config)
    if evidence.unread:
        return _unread(evidence.unread[0], evidence, config)
    refused = refused_rows(evidence)
    unexplained = [row for row in refused if not row.says_refusal]
    if unexplained or len(refused) > evidence.replies:
        row = (unexplained or refused)[0]
        return (
            f"it refused {len(refused)} of its guesses, such as {spelled(row.guess, config.names)}."
            " If they are valid, that is a bug; if not, check --length, --alphabet and --repeats,"
            f" or list the codes that it takes in --words FILE\n{screen(row.exchange.response)}"
        )
    return (
        _false_win(evidence, config)
        or _no_evidence(choice, config)
        or _ignored_wins(evidence, config)
    )


def refused_rows(evidence: Evidence) -> list[Row]:
    """The refusals that neither a kind of guess nor the end of the game explains."""
    return [
        row
        for game in evidence.games
        for row in game.rows
        if row.is_refused and row not in game.closing_refusals
    ]


def unreadable(logs: Sequence[GameLog], config: PlayConfig) -> str:
    """No reader finds replies at all."""
    exchanges = [exchange for log in logs for exchange in log.exchanges]
    if not exchanges:
        return "it answered no guess"
    last = next((e for e in reversed(exchanges) if not e.response.over), exchanges[-1])
    guess = spelled(last.guess, config.names)
    if last.failure:
        return (
            f"{last.failure.detail} at the guess {guess}, before any reply was read; check"
            f" --code-as, --length and --alphabet\n{screen(last.response)}"
        )
    stated = [name for name in ("reply", "response", "result") if getattr(config, name)]
    problem = f"--{' and --'.join(stated)} found no reply" if stated else "no reply can be read"
    return f"{problem} in what it shows. {_PIN_ADVICE}\nAfter {guess}: {screen(last.response)}"


def screen(response: Response) -> str:
    lines = [line[:200] for line in response.text.strip("\n").splitlines()[-_LINES_SHOWN:]]
    if not any(map(str.strip, lines)):
        return "It showed nothing."
    return "It showed:\n" + "\n".join(f"  | {line}".rstrip() for line in lines)


def _refused_symbol(refusals: Sequence[Refusal], config: PlayConfig) -> str | None:
    for refusal in refusals:
        if refusal.kind.name == "symbol":
            return (
                f"it scores no guess that holds {config.names[refusal.kind.symbol]}; check"
                f" --alphabet, which is {config.alphabet}\n"
                f"{screen(refusal.example.exchange.response)}"
            )
    return None


def _possibly_refused(refusal: Refusal, config: PlayConfig) -> str:
    advice = {"repeats": "--repeats none", "symbol": "another --alphabet"}.get(refusal.kind.name)
    return (
        f"it may not have scored {spelled(refusal.example.guess, config.names)}, and the other"
        f" replies are right; try more --games{f', or {advice}' if advice else ''}\n"
        f"{screen(refusal.example.exchange.response)}"
    )


def _disputed(game: ReadGame, config: PlayConfig) -> str:
    assert game.log.secret is not None
    source = "--reveal" if config.reveal else "where the secret is given, and how it is written"
    other = f"the secret {spelled(game.secret, config.names)}" if game.secret else "another secret"
    return (
        f"the replies do not belong to the secret {spelled(game.log.secret, config.names)}, but"
        f" they all fit {other}; check {source}\n{_rows(game.rows, config)}"
    )


def _unread(row: Row, evidence: Evidence, config: PlayConfig) -> str:
    return (
        f"no reply can be read in {plural(len(evidence.unread), 'turn')}, such as after"
        f" {spelled(row.guess, config.names)}, with {shlex.join(evidence.reader.flags)}\n"
        f"{_PIN_ADVICE}\n{screen(row.exchange.response)}"
    )


def _false_win(evidence: Evidence, config: PlayConfig) -> str | None:
    longest = max(len(game.rows) for game in evidence.games)
    for game in evidence.games:
        row = game.ending
        is_early = row and row.number < longest and row.exchange.response.over
        if row and is_early and row.says_win and not game.winning_guess:
            return (
                f"it seems to call {spelled(row.guess, config.names)} a win, which its earlier"
                f" replies rule out; check --length and --alphabet\n{_rows(game.rows, config)}\n"
                f"{screen(row.exchange.response)}"
            )
    return None


def _ignored_wins(evidence: Evidence, config: PlayConfig) -> str | None:
    """A game with a longer code may score just the pegs that it is given."""
    if config.stated_length or evidence.wins_shown or not isinstance(config.game, ConsoleGame):
        return None
    wins = [game.rows[-1] for game in evidence.games if game.winning_guess and not game.log.secret]
    if not wins or any(row.new_words for row in wins):
        return None
    length = config.board.length
    return (
        f"it goes on as before after {length} black, so its code may be longer. Give --length,"
        f" also if that is {length}\n{screen(wins[0].exchange.response)}"
    )


def _no_evidence(choice: Choice, config: PlayConfig) -> str | None:
    evidence = choice.judged or choice.best
    if config.reveal and not any(game.log.secret for game in evidence.games):
        last = max(evidence.games, key=lambda game: len(game.rows)).rows[-1]
        return f"--reveal found no secret in any game\n{screen(last.exchange.response)}"
    is_known = any(g.secret and g.turns and is_right(g) for g in evidence.transcripts)
    has_won = any(game.winning_guess for game in evidence.games)
    if choice.judged and (is_known or has_won):
        return None
    if (is_known or has_won) and not evidence.may_be_echo:
        return (
            "the replies are right only if they are read otherwise than their words or marks"
            f" suggest:\n{_doubted_reading(evidence.games[-1], evidence, config)}"
        )
    return (
        f"no game of {len(evidence.games)} was won, so the replies prove nothing; check --alphabet"
        f" and --length, and how they are read: {shlex.join(evidence.reader.flags)}\n"
        f"{_rows(evidence.games[-1].rows, config)}"
    )


def _doubted_reading(game: ReadGame, evidence: Evidence, config: PlayConfig) -> str:
    row = max(game.rows[:_ROWS_SHOWN], key=lambda row: (not row.is_last, len(row.text)))
    return (
        f"{_rows(game.rows, config)}\n"
        f"If that is what they mean, add {shlex.join(evidence.reader.flags)}\n"
        f"If not: {_PIN_ADVICE}\nAfter {spelled(row.guess, config.names)}:"
        f" {screen(row.exchange.response)}"
    )


def _rows(rows: Sequence[Row], config: PlayConfig) -> str:
    return "\n".join(
        f"  {spelled(row.guess, config.names)}  {' '.join(row.text.split())[:80] or '(nothing)'}"
        f"  read as {row.reply.black} black, {row.reply.white} white"
        for row in rows[:_ROWS_SHOWN]
        if row.reply
    )
