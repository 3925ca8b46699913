"""What a game shows beside its new reply, and may get wrong: old rows, and a third count."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import replace

from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.log import screen
from pegcheck._checks.play.turns import ReadTurn
from pegcheck._core.transcript import Reply, spelled
from pegcheck._learning.reader import Reader
from pegcheck._learning.text.tokens import echo_pattern, page_of
from pegcheck._notation.screen_text import ScreenText
from pegcheck._notation.words import count_of_absent


def odd_asides(evidence: Evidence) -> Iterator[str]:
    """These may be meant otherwise, so they are no blame. A stated `--reply` passes them over."""
    if evidence.config.reply:
        return
    games = [[turn for turn in game.plain if not turn.is_last] for game in evidence.games]
    rewritten = [turns for turns in games if turns[1:] and _is_rewritten(evidence.reader, turns)]
    advice = f"If that is meant, add {shlex.join(evidence.reader.flags)}"
    if len(rewritten) > 1:
        first, *_, last = rewritten[0]
        yield (
            f"it shows the earlier guess {spelled(first.guess, evidence.config.names)} with another"
            f" reply than {first.text!r}. {advice}\n{screen(last.exchange.response)}"
        )
    if odd := _with_odd_third_count([turn for turns in games for turn in turns]):
        yield (
            f"its counts do not add up to {len(odd.guess)}, as they would if the third were of the"
            f" absent symbols. {advice}\n{screen(odd.exchange.response)}"
        )


def _is_rewritten(reader: Reader, turns: list[ReadTurn]) -> bool:
    """Whether the line of the first guess held its reply at first, and holds another at last."""
    first = turns[0]
    typed = first.exchange.response.typed

    def beside_first_guess(turn: ReadTurn) -> set[Reply]:
        response = replace(turn.exchange.response, typed=typed)
        rows = (row for row in page_of(response).lines if re.search(echo_pattern(typed), row.text))
        found = (reader.read(replace(response, value=ScreenText((row,)))) for row in rows)
        return {reply for reply, _ in filter(None, found) if reply.black + reply.white}

    if beside_first_guess(first) != {first.reply}:
        return False
    return bool(later := beside_first_guess(turns[-1])) and first.reply not in later


def _with_odd_third_count(turns: list[ReadTurn]) -> ReadTurn | None:
    """A number that not every reply has, or that passes the length, counts something else."""
    odd = None
    for turn in turns:
        if turn.reply and not turn.reply.marks and turn.text:
            shown = count_of_absent(turn.exchange.response.said)
            is_own_count = count_of_absent(turn.text) is not None
            if shown is None or is_own_count or shown > len(turn.guess):
                return None
            if turn.reply.black + turn.reply.white + shown != len(turn.guess):
                odd = odd or turn
    return odd
