"""A game on a page: each guess is typed, and what the page then shows is its response."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from msgspec import structs

from pegcheck._core.errors import TargetError
from pegcheck._core.observation import Response, Typed
from pegcheck._core.text import clip
from pegcheck._notation.words import says_loss, says_refusal, says_win
from pegcheck._targets.game import GameBroke, GameLost
from pegcheck._targets.page.palette import GREEN, GREY, Palette, keyboard
from pegcheck._targets.page.sight import Rgb, Sight
from pegcheck._targets.page.tab import Tab, Traffic
from pegcheck._targets.page.typist import Typist, click_through
from pegcheck._targets.responses import Responses

ReplyKind = Literal["tiles", "text", "pegs"]

KEY_MILLISECONDS = 300  # Of the page's own time, for a key to show.


@dataclass
class Habits:
    """How a page is played and read. All its games share this."""

    typist: Typist
    palette: Palette
    traffic: Traffic
    reply: ReplyKind = "tiles"
    valid: Collection[str] | None = ()  # Guesses that it must take. None: it takes any.
    harmless: set[str] = field(default_factory=set)  # Errors that did not stop a reply.


class OpenPage:
    def __init__(self, tab: Tab, habits: Habits, release: Callable[[Tab], None]) -> None:
        self.tab, self._habits, self._release = tab, habits, release
        self._game, self._palette = habits.typist.game, habits.palette
        self._responses = Responses()
        self._is_open = True
        self.scored: list[str] = []
        self.is_stuck = False  # A refused guess could not be taken back.
        self.sight = tab.settle()
        if self._game.click:
            click_through(tab, self._game.click)
            self.sight = tab.settle(0)
        self._first_keys = self.sight.keys
        self.opening = self._revealed(self._responses.of(self.sight.text))

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            self._release(self.tab)

    def guess(self, typed: Typed) -> Response:
        if self.is_stuck:
            raise GameLost
        symbols = list(map(str, typed if isinstance(typed, list) else str(typed)))
        self._word, self._length = "".join(symbols).lower(), len(symbols)
        return self._revealed(replace(self._turn(symbols), typed="".join(symbols)))

    def _turn(self, symbols: Sequence[str]) -> Response:
        tab, game, typist, before = self.tab, self._game, self._habits.typist, self.sight
        tab.call("begin", self._word, self.scored, game.row)
        tab.errors.clear()
        if not typist.type(tab, symbols):
            return self._no_reply(over=True)
        self.sight = typed = self._settle(KEY_MILLISECONDS)
        is_in_tiles = self._habits.reply == "tiles" and not game.input
        if is_in_tiles and not typed.looks and self._palette.channel:
            return self._no_reply(over=True)
        pegs = self._pegs() if self._habits.reply == "pegs" else None
        typist.submit(tab)
        self.sight = sight = self._settle()
        if sight.has_endless_dialogs:
            raise GameBroke("timeout", "the page opens one dialog after another", self._said)
        if not sight.is_at_rest:
            raise TargetError("the page was still busy when its time was up; raise --timeout")
        if pegs:
            return self._in_pegs(pegs)
        return (
            self._in_text(typed) if self._habits.reply == "text" else self._in_tiles(before, typed)
        )

    def _settle(self, *quiet: int) -> Sight:
        sight = self.tab.settle(*quiet)
        if not self._game.row or self._habits.reply != "text":
            return sight
        text = self.tab.on(self._game.row, "matches.map((each) => each.innerText).join('\\n')")
        return structs.replace(sight, text=text)

    def _in_tiles(self, before: Sight, typed: Sight) -> Response:
        sight, palette = self.sight, self._palette
        if len(self.scored) > 1 and before.earlier_rows and not typed.earlier_rows:
            return self._no_reply(over=True)  # It has begun another game.
        palette.learn(typed, sight)
        rows = [palette.colors(look) for look in sight.looks]
        as_typed = rows[0] if typed.looks else None
        # A page may paint a lost game red, so the row counts as it was before that.
        row = next((row for row in rows[::-1] if row != as_typed and self._has_marks(row)), None)
        if row and row != rows[-1] and any(map(palette.is_blank, row)):
            row = None  # That may have been half way through.
        is_cut_short = row is None or (palette.paints_absent and any(map(palette.is_blank, row)))
        if is_cut_short and self._error():
            return self._stopped()
        is_wiped = bool(self.scored) and typed.earlier_rows > sight.earlier_rows == 0
        is_full = not sight.empty_tiles and (before.empty_tiles > 0 or typed.empty_tiles > 0)
        is_over = is_wiped or says_loss(self._said) or bool(sight.left_for)
        if row is None:
            if is_over or says_win(self._said):
                return self._no_reply(over=True)
            has_moved_on = sight.open_boxes != typed.open_boxes
            if (
                not sight.has_row
                or says_refusal(self._said)
                or not (has_moved_on or self._keeps_row())
            ):
                return self._refusal()
            row = rows[-1]  # It keeps the row, and leaves absent tiles as they were.
            if palette.paints_absent or set(map(palette.name, row)) != {GREY}:
                self.scored.append(self._word)
                return self._no_reply(over=is_full)
        return self._marks(row, over=is_over or is_full or not sight.has_row)

    def _has_marks(self, row: Sequence[Rgb]) -> bool:
        """One colour all along may be a warning, unless it is known as a mark."""
        if self._palette.is_mixed(row):
            return True
        is_plain = all(map(self._palette.is_blank, row))
        is_mark = self._palette.name(row[0]) in {GREEN, GREY, *self._palette.seen}
        return is_mark and not is_plain and not says_refusal(self._said)

    def _marks(self, row: Sequence[Rgb], over: bool) -> Response:
        names = list(map(self._palette.name, row))
        if self._palette.is_mixed(row):
            self._palette.keep(row)
        self.scored.append(self._word)
        self._habits.harmless.update(map(_first_line, self.tab.errors))
        # At its end, a game need not bring its keys up to date.
        over = over or set(names) == {GREEN}
        guessed = set("".join(self.scored))
        keys = None if over else keyboard(self._first_keys, self.sight.keys, guessed)
        text = f"{self._word}  {' '.join(names)}\n{self._said}".strip()
        return Response(names, text, over=over, keyboard=keys)

    def _in_text(self, typed: Sight) -> Response:
        sight = self.sight
        gone = [text for text in sight.said if text not in sight.text]
        if sight.text == typed.text and not sight.said and self._error():
            return self._stopped()
        response = self._responses.of("\n".join([sight.text, *gone]), self._word)
        if not self._game.input and says_refusal(self._said):
            self._refusal()
        return replace(response, over=bool(sight.left_for))

    def _pegs(self) -> tuple[int, int, str, int]:
        """The black and the white pegs on the page, its markup, and how many rows it has."""
        game, count = self._game, "matches.filter(__pegcheck.isShown).length"
        within = f"{game.row} >> " if game.row else ""
        black, white = (self.tab.on(f"{within}{peg}", count) for peg in (game.black, game.white))
        rows = self.tab.on(game.row, count) if game.row else 0
        return black, white, self.tab.evaluate("document.body.innerHTML"), rows

    def _in_pegs(self, before: tuple[int, int, str, int]) -> Response:
        black, white, markup, rows = self._pegs()
        is_over = says_win(self._said) or says_loss(self._said)
        if not (rows == before[3] == 1):  # Or else one element shows each reply in turn.
            black, white = black - before[0], white - before[1]
        if min(black, white) < 0 and not is_over:
            raise TargetError("pegs that it had shown are gone; name the last reply with --row")
        if markup == before[2] and self._error():
            return self._stopped()
        is_same = markup == before[2] or black == white == 0
        if min(black, white) < 0 or (is_same and is_over):
            return self._no_reply(over=True)
        if is_same and says_refusal(self._said):
            return self._refusal()
        text = f"{black} black, {white} white\n{self._said}".strip()
        return Response({"black": black, "white": white}, text, over=is_over)

    def _keeps_row(self) -> bool:
        """Try to erase the guess. A page that has taken it does not allow that."""
        self._habits.typist.erase(self.tab, [self._length - 1], self._length)
        self.sight = self._settle(KEY_MILLISECONDS)
        if not self.sight.has_row:
            self._habits.typist.erase(self.tab, range(self._length - 1)[::-1], self._length)
        return self.sight.has_row

    def _refusal(self) -> Response:
        if self.sight.has_row or self._habits.reply != "tiles":
            self.is_stuck = self._keeps_row()
        return replace(self._no_reply(), refused=True)

    def _error(self) -> str | None:
        errors = (
            each for each in self.tab.errors if _first_line(each) not in self._habits.harmless
        )
        return next(errors, None)

    def _stopped(self) -> Response:
        """A script threw, and the guess was not scored."""
        valid, error = self._habits.valid, self._error() or ""
        if says_refusal(self._said) or (valid is not None and self._word not in valid):
            return self._refusal()
        if self._habits.traffic.blocked:
            raise TargetError(f"a script failed at the guess {self._word}: {_first_line(error)}")
        raise GameBroke("crash", f"a script threw {_first_line(error)}", error[:2000])

    def _no_reply(self, over: bool = False) -> Response:
        return Responses().of(self._said, self._word, over)

    @property
    def _said(self) -> str:
        return "\n".join(self.sight.said)

    def _revealed(self, response: Response) -> Response:
        expression = self._game.options.get("reveal")
        if not expression or response.over:  # By then, it may have drawn the next secret.
            return response
        try:
            return replace(response, revealed=self.tab.evaluate(expression))
        except TargetError as error:
            raise TargetError(f"--reveal failed: {error}") from None


def _first_line(error: str) -> str:
    return clip(error.partition("\n")[0], 200)
