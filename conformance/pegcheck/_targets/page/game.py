"""A game on a page: each guess is typed, and what the page then shows is its response."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from msgspec import structs

from pegcheck._core.errors import TargetError
from pegcheck._core.observation import Response, TileBoard, Typed
from pegcheck._notation.words import says_loss, says_refusal, says_win, words_in
from pegcheck._targets.game import GameBroke, GameLost
from pegcheck._targets.page.palette import GREEN, GREY, Palette
from pegcheck._targets.page.pegs import PegBoard
from pegcheck._targets.page.sight import Rgb, Sight
from pegcheck._targets.page.tab import Tab, first_line
from pegcheck._targets.page.typist import Typist, click_through
from pegcheck._targets.responses import Responses

KEY_MILLISECONDS = 300  # Of the page's own time, for a key to show.
_RESTART_MILLISECONDS = 15000  # A page may show its win for so long, and then start again.
_DIALOGS = "the page opens one dialog after another"
_MOST_DRAWS = 20  # For a secret of the board's length, where a page has words of several.


class Habits:
    """How a page is played and read. All its games share this."""

    def __init__(self, typist: Typist) -> None:
        self.typist, self.palette = typist, Palette(typist.game.options.get("result"))
        self.answers_in_text = False
        self.scores_at_once = False  # It needs no Enter.
        self.valid: Collection[str] | None = ()  # Guesses that it must take. None: it takes any.
        self.harmless: set[str] = set()  # Errors that did not stop a reply.
        self.stops_at_a_win = False  # It has been seen to.

    @property
    def needs_clicks(self) -> bool:
        """A click of pegcheck's passes through a dialog that would stop a person after a win."""
        return bool(self.typist.game.key or self.typist.game.submit)


class OpenPage:
    def __init__(self, tab: Tab, habits: Habits, seed: int) -> None:
        self.tab, self._habits, self._seed = tab, habits, seed
        self._game, self._palette = habits.typist.game, habits.palette
        self._is_open = True
        self._draws = 0  # Secrets that were passed over for their length.
        try:
            self._begin()
        except (GameBroke, TargetError):
            self.close()
            raise

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            self.tab.release()

    def guess(self, typed: Typed) -> Response:
        symbols = list(map(str, typed if isinstance(typed, list) else str(typed)))
        if self._is_stuck:
            self._catch_up()
        response = self._turn_after_win(symbols) if self._is_won else self._turn(symbols)
        if not response.refused:
            self._taken.append((symbols, response.value))
        return self._revealed(replace(response, typed="".join(symbols)))

    def _begin(self) -> None:
        self.tab.load(self._seed + self._draws)
        self._responses = Responses()
        self.scored: list[str] = []
        self._taken: list[tuple[list[str], object]] = []
        self._is_stuck = False  # A refused guess could not be taken back.
        self._is_won = False
        self._empty_tiles = 0  # After the last row that was scored.
        self.sight = self._settle()
        if self._game.click:
            click_through(self.tab, self._game.click)
            self.sight = self._settle(0)
        if self.sight.has_endless_dialogs:
            raise TargetError(f"{_DIALOGS}. If guesses go there, try pegcheck run --call")
        self._first_keys = self.sight.keys
        self.opening = self._revealed(self._responses.of(self.sight.text))

    def _catch_up(self) -> None:
        """Play this game again up to here, without the guesses that it refused."""
        taken = self._taken
        self._begin()
        if any(self.guess(symbols).value != reply for symbols, reply in taken):
            raise GameLost

    def _turn_after_win(self, symbols: Sequence[str]) -> Response:
        """Only a row that is scored below the winning one counts, and not behind a dialog."""
        with suppress(GameBroke, TargetError):
            self.sight = self._settle(_RESTART_MILLISECONDS)
            response = self._turn(symbols)
            if (
                response.board
                and response.board.has_earlier_rows
                and not self.tab.call("isCovered")
            ):
                return response
        self._habits.stops_at_a_win = True
        return Responses().of("", over=True)

    def _turn(self, symbols: Sequence[str]) -> Response:
        tab, game, typist, before = self.tab, self._game, self._habits.typist, self.sight
        self._word, self._length = "".join(symbols).lower(), len(symbols)
        tab.call("begin", self._word, self.scored, game.row)
        tab.errors.clear()
        could_type = typist.type(tab, symbols)
        self.sight = typed = self._settle(KEY_MILLISECONDS)
        shows_tiles = self._palette.channel and not game.input
        is_first = shows_tiles and not self._taken and self._draws < _MOST_DRAWS
        if is_first and tab.call("width", self._word) not in (0, self._length):
            self._draws += 1
            self._begin()
            return self._turn(symbols)
        if not could_type or (shows_tiles and not typed.looks):
            return self._no_reply(over=True)
        pegs = PegBoard.on(tab, game) if game.black else None
        typist.submit(tab)
        self.sight = sight = self._settle()
        if sight.has_endless_dialogs:
            raise GameBroke("timeout", _DIALOGS, self._said)
        if not sight.is_at_rest:
            raise TargetError("the page was still busy when its time was up; raise --timeout")
        if pegs:
            return self._in_pegs(pegs)
        if self._habits.answers_in_text:
            return self._in_text(typed)
        return self._in_tiles(before, typed)

    def _settle(self, *quiet: int) -> Sight:
        sight = self.tab.settle(*quiet)
        if not self._game.row or not self._habits.answers_in_text:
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
        # Marks before the guess is sent are new, unless the page uses one row for all guesses.
        if as_typed and palette.is_mixed(as_typed[:-1]) and typed.earlier_rows == len(self.scored):
            self._habits.scores_at_once = True
        if self._habits.scores_at_once and as_typed and set(map(palette.name, as_typed)) != {GREY}:
            as_typed = None
        # A page may paint a lost game red, so the row counts as it was before that.
        row = next((row for row in rows[::-1] if row != as_typed and self._has_marks(row)), None)
        if row and row != rows[-1] and any(map(palette.is_blank, row)):
            row = None  # That may have been half way through.
        is_cut_short = row is None or (palette.paints_absent and any(map(palette.is_blank, row)))
        if is_cut_short and self._error():
            return self._stopped()
        is_wiped = bool(self.scored) and typed.earlier_rows > sight.earlier_rows == 0
        is_full = (self._empty_tiles, sight.empty_tiles) == (self._length, 0)
        is_over = is_wiped or says_loss(self._said) or bool(sight.left_for)
        if row is None:
            if is_over or says_win(self._said):
                return self._no_reply(over=True)
            has_moved_on = sight.open_boxes != typed.open_boxes
            is_refused = not sight.has_row or says_refusal(self._said)
            if is_refused or not (has_moved_on or self._keeps_row()):
                return self._refusal()
            row = rows[-1]  # It keeps the row, and leaves absent tiles as they were.
            is_plain = not palette.paints_absent and set(map(palette.name, row)) == {GREY}
            if not (is_plain or self._habits.scores_at_once):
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
        self._empty_tiles = self.sight.empty_tiles
        self._habits.harmless.update(map(first_line, self.tab.errors))
        sight, habits = self.sight, self._habits
        self._is_won |= set(names) == {GREEN}
        is_last = over or self._is_won
        asks_again = self._is_won and not (over or habits.stops_at_a_win or habits.needs_clicks)
        # A lone word, such as "Wins", is a label among its statistics.
        sentences = (text for text in sight.said if len(words_in(text)) > 1)
        board = TileBoard(
            message="\n".join(sentences) if is_last else "",
            hues=tuple(self._palette.hue(color) or 0 for color in row),
            empty_rows=sight.empty_tiles // self._length,
            has_earlier_rows=sight.earlier_rows >= len(self.scored) - 1,
        )
        # At its end, a game need not bring its keys up to date.
        keys = self._palette.keyboard(self._first_keys, sight.keys, set("".join(self.scored)))
        return Response(
            value=names,
            text=f"{self._word}  {' '.join(names)}\n{self._said}".strip(),
            over=is_last and not asks_again,
            asks_again=asks_again,
            keyboard=None if is_last else keys,
            board=board,
        )

    def _in_text(self, typed: Sight) -> Response:
        sight = self.sight
        gone = [text for text in sight.said if text not in sight.text]
        if sight.text == typed.text and not sight.said and self._error():
            return self._stopped()
        response = self._responses.of("\n".join([sight.text, *gone]), self._word)
        if not self._game.input and says_refusal(self._said):
            self._refusal()
        return replace(response, over=bool(sight.left_for))

    def _in_pegs(self, before: PegBoard) -> Response:
        board = PegBoard.on(self.tab, self._game)
        if board == before and self._error():
            return self._stopped()
        response = board.reply(before, self._said)
        self._is_stuck = response.refused
        return response

    def _keeps_row(self) -> bool:
        """Try to erase the guess. A page that has taken it does not allow that."""
        self._habits.typist.erase(self.tab, [self._length - 1], self._length)
        self.sight = self._settle(KEY_MILLISECONDS)
        if not self.sight.has_row:
            self._habits.typist.erase(self.tab, range(self._length - 1)[::-1], self._length)
        return self.sight.has_row

    def _refusal(self) -> Response:
        if self.sight.has_row or self._habits.answers_in_text:
            self._is_stuck = self._keeps_row()
        return replace(self._no_reply(), refused=True)

    def _error(self) -> str | None:
        harmless = self._habits.harmless
        return next((each for each in self.tab.errors if first_line(each) not in harmless), None)

    def _stopped(self) -> Response:
        """A script threw, and the guess was not scored."""
        valid, error = self._habits.valid, self._error() or ""
        if says_refusal(self._said) or (valid is not None and self._word not in valid):
            return self._refusal()
        if self.tab.visit.blocked:
            raise TargetError(f"a script failed at the guess {self._word}: {first_line(error)}")
        raise GameBroke("crash", f"a script threw {first_line(error)}", error[:2000])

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
