"""Why what looks wrong may be no fault of the game."""

import shlex
from collections.abc import Sequence
from dataclasses import replace

from pegcheck._checks.play.choice import ReaderChoice
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.read_game import ReadGame, is_right, transcript_of
from pegcheck._checks.play.refusals import Unlisted, WithSymbol
from pegcheck._checks.play.screens import PIN_ADVICE, TURNS_SHOWN, as_read, screen
from pegcheck._core.transcript import Reply, Transcript, spelled
from pegcheck._judging.transcript_judge import wrong_flag
from pegcheck._notation.screen_text import ScreenText


def doubt(choice: ReaderChoice) -> str:
    """Empty if the blame stands."""
    evidence, config = choice.evidence, choice.evidence.config
    blamed = evidence.wrong or [each.game for each in choice.judged if each.breach]
    if not blamed:
        return ""
    replies = as_read(blamed[0].taken, config.names)
    if any(isinstance(kind, WithSymbol) for kind in evidence.refused_kinds):
        return "it refuses a symbol, so the board is in doubt"
    if evidence.disputed and not evidence.wrong:
        return "the secret is in doubt"
    transcripts = list(map(_with_its_win, evidence.games, evidence.transcripts))
    # A game that takes only the words of its list has settled its board.
    is_settled = any(isinstance(kind, Unlisted) for kind in evidence.refused_kinds)
    other = not is_settled and wrong_flag(transcripts, evidence.wins_said, bool(evidence.faults))
    if other and not _is_stuck_on_one_reply(transcripts):
        problem = "the replies contradict each other on this board, but not on another."
        return f"{problem} {other.message}\n{replies}"
    if evidence.wrong and not config.code_as and (typed := _half_scored_guess(evidence)):
        return (
            f"the replies contradict each other, but it may score each character of {typed!r}:"
            " no guess got more than half of the pegs. Say how a guess is written, as with"
            f" --code-as string\n{replies}"
        )
    if not choice.is_chosen:
        problem = "the replies contradict each other, but pegcheck may have misread them. It read:"
        return f"{problem}\n{reading_in_doubt(blamed[0], evidence)}"
    if evidence.wrong and all(map(_is_right_if_unchanged_is_no_pegs, evidence.wrong)):
        return (
            "where no peg is due, its screen does not change: it may have no row for such a guess,"
            f" or repeat an old reply. Pick the new row with --reply '{{guess}}...'\n{replies}"
        )
    return ""


def reading_in_doubt(game: ReadGame, evidence: Evidence) -> str:
    names = evidence.config.names
    turn = max(game.played[:TURNS_SHOWN], key=lambda turn: (not turn.is_last, len(turn.text)))
    return (
        f"{as_read(game.taken, names)}\n"
        f"If that is what they mean, add {shlex.join(evidence.reader.flags)}\n"
        f"If not: {PIN_ADVICE}\nAfter {spelled(turn.guess, names)}:"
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


def _half_scored_guess(evidence: Evidence) -> str | None:
    """A guess as it was typed, if the game may take the blanks or commas in it for pegs."""
    typed = evidence.wrong[0].turns[0].exchange.response.typed
    if typed[1:2] not in (" ", ",") or evidence.faults or evidence.wins_shown:
        return None
    replies = (turn.reply for game in evidence.transcripts for turn in game.turns)
    half = (evidence.board.length + 1) // 2
    return typed if all(reply.black + reply.white <= half for reply in replies) else None


def _is_right_if_unchanged_is_no_pegs(game: ReadGame) -> bool:
    """A board that gains a row of pegs each turn does not change when there are none."""

    def is_unchanged(page: object) -> bool:
        return isinstance(page, ScreenText) and not any(line.changed for line in page.lines)

    turns = (
        replace(turn, reply=Reply(0, 0))
        if turn.is_stale and is_unchanged(turn.exchange.response.value)
        else turn
        for turn in game.taken
    )
    return is_right(transcript_of(game.board, turns, game.log.secret))
