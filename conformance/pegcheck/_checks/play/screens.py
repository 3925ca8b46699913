"""Turns and screens as a message shows them."""

from collections.abc import Sequence

from pegcheck._checks.play.turns import ReadTurn
from pegcheck._core.observation import Response
from pegcheck._core.transcript import spelled

TURNS_SHOWN, _LINES_SHOWN = 6, 20

PIN_ADVICE = (
    "Say where the reply stands with --reply REGEX, such as"
    " --reply '(?P<black>\\d) exact, (?P<white>\\d) near', or with --response and --result."
)


def screen(response: Response) -> str:
    lines = [line[:200] for line in response.text.strip("\n").splitlines()[-_LINES_SHOWN:]]
    if not any(map(str.strip, lines)):
        return "It showed nothing."
    return "It showed:\n" + "\n".join(f"  | {line}".rstrip() for line in lines)


def as_read(turns: Sequence[ReadTurn], names: Sequence[str]) -> str:
    return "\n".join(
        f"  {spelled(turn.guess, names)}  {' '.join(turn.text.split())[:80] or '(nothing)'}"
        f"  read as {turn.reply.black} black, {turn.reply.white} white"
        for turn in turns[:TURNS_SHOWN]
        if turn.reply
    )
