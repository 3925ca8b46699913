"""Why what looks wrong may be no fault of the game, and what a pass needs but may still lack."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pegcheck._checks.play.asides import odd_asides
from pegcheck._checks.play.breaches import Breach
from pegcheck._checks.play.codes import Vocabulary
from pegcheck._checks.play.entries import JudgedTurn
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.games import ReadGame, is_right, transcript_of
from pegcheck._checks.play.log import screen
from pegcheck._checks.play.pools import faults_within_reach
from pegcheck._checks.play.refusals import AGAINST_HARD_MODE, REPEATS, UNLISTED
from pegcheck._checks.play.turns import TURNS_SHOWN, ReadTurn, as_read, marked_rows, pin_advice
from pegcheck._config.play import DEFAULT_GAMES
from pegcheck._config.presets import WORDLE
from pegcheck._core.text import clip, plural
from pegcheck._core.transcript import Code, Reply, Transcript, has_repeats, spelled
from pegcheck._judging.transcript_judge import wrong_flag
from pegcheck._judging.transcript_rules import names_of
from pegcheck._learning.text.tokens import page_of
from pegcheck._notation.screen_text import ScreenText
from pegcheck._notation.words import word_lengths

_FALSE_ALARMS = 1e-4  # How often a fair game may be said to leave a symbol out.


def doubt(evidence: Evidence, judged: Sequence[JudgedTurn]) -> str:
    """Empty if the blame stands."""
    config = evidence.config
    blamed = evidence.wrong or [each.game for each in judged if isinstance(each.entry, Breach)]
    if not blamed:
        return ""
    replies = as_read(blamed[0].taken, config.names)
    responses = (turn.exchange.response for game in blamed for turn in game.played)
    if any(each.may_reply_later for each in responses) and not (evidence.faults or config.result):
        return (
            "it answers HTTP 202. If the reply comes later, fetch it with a second --guess. If this"
            f" is the reply, add {shlex.join(evidence.reader.flags)}\n{replies}"
        )
    if any(kind.symbol for kind in evidence.refused_kinds):
        return "it refuses a symbol, so the board is in doubt"
    if evidence.disputed and not evidence.wrong:
        return "the secret is in doubt"
    transcripts = list(map(_with_its_win, evidence.games, evidence.transcripts))
    is_open = not _is_board_settled(evidence)
    other = is_open and wrong_flag(transcripts, evidence.wins_said, bool(evidence.faults))
    if other and not _is_stuck_on_one_reply(transcripts):
        problem = "the replies contradict each other on this board, but not on another."
        return f"{problem} {other}\n{replies}"
    if evidence.wrong and not config.code_as and (typed := _scored_by_character(evidence)):
        return (
            f"the replies are wrong, but it may score each character of {typed!r}. Say how a guess"
            f" is written, as with --code-as string or --code-as spaces\n{replies}"
        )
    if evidence.wrong and not config.result and _may_mark_by_emphasis(evidence):
        return (
            "one of the three marks never shows, and may be bold or underlined, which pegcheck does"
            f" not read. If it is not, add {shlex.join(evidence.reader.flags)}\n{replies}"
        )
    is_wordle_by_counts = config.by_position and not (evidence.with_marks or config.result)
    if is_wordle_by_counts or not evidence.is_chosen:
        problem = "the replies contradict each other, but pegcheck may have misread them. It read:"
        return f"{problem}\n{_reading_in_doubt(blamed[0], evidence)}"
    if evidence.wrong and all(_is_right_without_old_rows(g, evidence) for g in evidence.wrong):
        return (
            "what was read may be an old row: another stands above it, or its screen does not"
            f" change where no peg is due. Pick the new row with --reply '{{guess}}...'\n{replies}"
        )
    return ""


def gaps(evidence: Evidence) -> Iterator[str]:
    config = evidence.config
    games = [game for game in evidence.games if game.turns]
    if not games:
        return
    if config.reveal and not any(game.log.secret for game in games):
        last = max(games, key=lambda game: len(game.played)).played[-1]
        yield f"--reveal found no secret in any game\n{screen(last.exchange.response)}"
    is_known = any(game.secret and game.turns for game in evidence.transcripts)
    if not (is_known or evidence.won) or (evidence.may_be_echo and not evidence.is_chosen):
        advice = "list its words in --words FILE" if evidence.vocabulary else "check --alphabet"
        yield (
            f"no game of {len(games)} was won, so the replies prove nothing; {advice}, check"
            f" --length, and how they are read: {shlex.join(evidence.reader.flags)}\n"
            f"{as_read(games[-1].taken, config.names)}"
        )
    elif not evidence.is_chosen:
        problem = "the replies are right only if they are read otherwise than their words or marks"
        yield f"{problem} suggest:\n{_reading_in_doubt(games[-1], evidence)}"
    elif not config.replay:
        yield from _untested(evidence)
        yield from odd_asides(evidence)


def _may_mark_by_emphasis(evidence: Evidence) -> bool:
    turns = [turn for game in evidence.games for turn in game.plain]
    marks = {mark for _, row in marked_rows(turns) for mark in row}
    return 0 < len(marks) < 3 and any(turn.exchange.response.has_emphasis for turn in turns)


def _is_board_settled(evidence: Evidence) -> bool:
    """A game of words takes only those of its list, announces their length, or is won by them."""
    announced = (word_lengths(log.opening.text) for log in evidence.logs)
    is_shown = evidence.wins_shown > 1 or set(announced) == {frozenset([evidence.board.length])}
    return UNLISTED in evidence.refused_kinds or (evidence.config.by_position and is_shown)


def _untested(evidence: Evidence) -> Iterator[str]:
    config, count = evidence.config, len(evidence.logs)
    if config.by_position and not evidence.with_marks:
        yield (
            "only counts can be read, and a Wordle needs a mark for each position. Say where they"
            " stand with --reply REGEX and --result marks:G,Y,-"
        )
    elif config.hard_mode and AGAINST_HARD_MODE not in evidence.refused_kinds:
        yield "too few guesses broke hard mode to show that it refuses them; play more --games"
    unsaid = (each for each in evidence.refusals if each.kind == REPEATS and not each.is_said)
    if config.by_position and config.repeats in ("both", "guess") and (each := next(unsaid, None)):
        yield (
            "no row can be read for a guess that repeats a letter. If it refuses those, add"
            f" --repeats none\n{screen(each.turns[0].exchange.response)}"
        )
    if count < DEFAULT_GAMES and (faults := names_of(faults_within_reach(evidence))):
        advice = f"Play more --games, such as {DEFAULT_GAMES}"
        if config.board.repetition and not any(map(has_repeats, evidence.secrets)):
            advice += ", or add --repeats guess if no secret repeats a symbol"
        yield f"{plural(count, 'game')} could not have shown the fault {faults[0]}. {advice}"
    if word := _refused_answer(evidence):
        yield (
            f"it refuses {spelled(word, config.names)}, which is listed as a secret, so that game"
            " cannot be won. If it is never drawn, give the allowed guesses with --words FILE"
        )
    if misfit := listed_misfit(evidence):
        yield (
            f"its secrets include {misfit!r}, of another length, and that game may not be winnable."
            " Mend the list or, if the game copes with it, give the others with --words FILE"
        )
    if (symbol := _never_drawn(evidence)) is not None:
        yield (
            f"no secret held {config.names[symbol]}, which is no chance in so many games. If"
            f" --alphabet {config.alphabet} is right, that is a bug in how it draws its secret"
        )


def _list_drawn_from(evidence: Evidence) -> Vocabulary | None:
    """Its words, unless it was won with one that is not among their answers."""
    words, wins = evidence.vocabulary, {game.winning_guess for game in evidence.won}
    return words if words and wins <= set(words.answers) else None


def listed_misfit(evidence: Evidence) -> str:
    """A word of another length that it may draw."""
    words = _list_drawn_from(evidence)
    return clip(words.misfits[0], 40) if words and words.misfits else ""


def _refused_answer(evidence: Evidence) -> Code | None:
    if not (words := _list_drawn_from(evidence)):
        return None
    firsts = (turn for game in evidence.games for turn in game.turns[:1] if turn.is_refused)
    return next((turn.guess for turn in firsts if turn.guess in words.forgotten), None)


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


def _reading_in_doubt(game: ReadGame, evidence: Evidence) -> str:
    names = evidence.config.names
    turn = max(game.played[:TURNS_SHOWN], key=lambda turn: (not turn.is_last, len(turn.text)))
    return (
        f"{as_read(game.taken, names)}\n"
        f"If that is what they mean, add {shlex.join(evidence.reader.flags)}\n"
        f"If not: {pin_advice(evidence.config)}\nAfter {spelled(turn.guess, names)}:"
        f" {screen(turn.exchange.response)}"
    )


def _with_its_win(game: ReadGame, transcript: Transcript) -> Transcript:
    """With all black for a win that shows no reply."""
    last = game.last
    if not (last and last.is_blank and game.winning_guess) or transcript.secret:
        return transcript
    won = last.with_reply(Reply(len(last.guess), 0))
    return replace(transcript, turns=(*transcript.turns, won))


def _is_stuck_on_one_reply(games: Sequence[Transcript]) -> bool:
    """On no board do whole games get the same pegs for every guess."""
    long = [{turn.reply for turn in game.turns} for game in games if len(game.turns) > TURNS_SHOWN]
    has_pegs = any(reply.black + reply.white for replies in long for reply in replies)
    return len(long) > 1 and has_pegs and all(len(replies) == 1 for replies in long)


def _scored_by_character(evidence: Evidence) -> str | None:
    """A guess as it was typed, if the game may take the blanks or commas in it for pegs."""
    typed = evidence.wrong[0].turns[0].exchange.response.typed
    if typed[1:2] not in (" ", ",") or evidence.faults:
        return None
    # A secret that was set has them too. Then it can be won, but most first replies look wrong.
    told = (game.stated for game in evidence.games if game.log.secret_was_chosen)
    firsts = [is_right(replace(game, turns=game.turns[:1])) for game in told if game.turns]
    if 2 * sum(firsts) < len(firsts):
        return typed
    if evidence.wins_shown:
        return None
    replies = (turn.reply for game in evidence.transcripts for turn in game.turns)
    half = (evidence.board.length + 1) // 2
    return typed if all(reply.black + reply.white <= half for reply in replies) else None


def _is_right_without_old_rows(game: ReadGame, evidence: Evidence) -> bool:
    """The history may follow a reply. A board that only gains pegs is unchanged if none is due."""

    def first_reply(turn: ReadTurn) -> Reply | None:
        response, lines = turn.exchange.response, page_of(turn.exchange.response).lines
        tops = (replace(response, value=ScreenText(lines[:n])) for n in range(1, len(lines)))
        found = filter(None, map(evidence.reader.read, tops))
        return turn.reply and next((reply for reply, text in found if text.strip()), turn.reply)

    def new_reply(turn: ReadTurn) -> Reply | None:
        has_changed = any(line.changed for line in page_of(turn.exchange.response).lines)
        return Reply(0, 0) if turn.is_stale and not has_changed else turn.reply

    ways = ([replace(t, reply=read(t)) for t in game.taken] for read in (new_reply, first_reply))
    as_is, *others = (transcript_of(game.board, w, game.log.secret) for w in (game.taken, *ways))
    return not is_right(as_is) and any(map(is_right, others))
