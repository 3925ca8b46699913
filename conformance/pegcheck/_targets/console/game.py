"""A console game that has started: it is given guesses, and may offer another round."""

import re
import signal
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pegcheck._core.observation import Response, Typed
from pegcheck._notation import words as english
from pegcheck._notation.screen_text import ScreenText, without_numbers
from pegcheck._targets.console.stops import WaitEnd
from pegcheck._targets.game import GameBroke

if TYPE_CHECKING:
    from pegcheck._targets.console.starting import Console
    from pegcheck._targets.console.terminal import Terminal

_SHOWN_LINES = 25


class ConsoleGame:
    def __init__(self, console: "Console", terminal: "Terminal", opening: ScreenText) -> None:
        self.opening = Response(opening, opening.text)
        self._console = console
        self._terminal = terminal
        self._first_prompt, self._opening = without_numbers(self.prompt), opening
        self._earlier = [opening]
        self._refusals: set[str] = set()
        self._last_outline: list[list[str]] = []
        self._pauses_at_another_prompt = False
        # Whether the last symbol of some code got more of an answer than those before it.
        self.has_waited_for_a_code = False

    @property
    def screen(self) -> str:
        return self._terminal.screen.visible()

    @property
    def prompt(self) -> str:
        return self._terminal.screen.prompt()

    @property
    def _asks_for_a_guess(self) -> bool:
        return without_numbers(self.prompt) == self._first_prompt

    @property
    def _is_back_at_its_menu(self) -> bool:
        """A pause, or a question that only leads on, may be met both there and between turns."""
        prompt, menu = self.prompt, dict(self._console.menu_answers)
        leads_on = english.says_pause(prompt) or english.answer_to_go_on(prompt)
        return without_numbers(prompt) in menu and not (self._asks_for_a_guess or leads_on)

    def guess(self, typed: Typed) -> Response:
        terminal, text, asked = self._terminal, as_typed(typed), self.prompt
        *first, last = text.split("\n")
        between: list[ScreenText] = []
        for symbol in first:
            stopped = self._type(symbol, expects_output=False)
            if stopped is not WaitEnd.WAITING:
                return self._response(text, terminal.page(), stopped)
            between.append(terminal.page())
        stopped = self._type(last)
        page = self._without_old_refusals(text, terminal.page())
        if first and stopped is WaitEnd.WAITING and self._wants_a_symbol(asked, page, between):
            return Response(page, last_lines(self.screen), over=True, refused=True, typed=text)
        self.has_waited_for_a_code |= _outline(page) not in map(_outline, between)
        is_refused = stopped is WaitEnd.WAITING and self._is_refused(text, page)
        may_be_left = is_refused or english.says_refusal(page.text)
        if stopped is WaitEnd.WAITING and may_be_left and not english.says_pause(self.prompt):
            stopped = terminal.take_back(last, self._console.timeout)
        for answer in self._answers_after(asked) if stopped is WaitEnd.WAITING else ():
            if stopped is WaitEnd.WAITING:
                stopped = self._type(answer)
                page = ScreenText(page.lines + terminal.page().lines)
        return replace(self._response(text, page, stopped), refused=is_refused)

    def play_again(self) -> "ConsoleGame | None":
        """Another round, if it offers one or is back at its menu, and the round begins alike.

        Some games swap the roles, and ask for a secret just as they ask for a guess.
        """
        asked = [self._first_prompt, *(prompt for prompt, _ in self._console.menu_answers)]
        is_unclear = len(set(asked)) < len(asked) or self._console.asks_for_secret
        if is_unclear or self._terminal.status is not None:
            return None  # Its prompts do not tell what it asks, or it has ended.
        answers, known = dict(self._console.menu_answers), self._rules(self._opening)
        answer = english.answer_to_new_game(self.prompt)
        if self._is_back_at_its_menu:
            answer = answers.pop(without_numbers(self.prompt))
        while answer is not None and self._type(answer) is WaitEnd.WAITING:
            page = self._terminal.page()
            is_alike = all(map(english.only_starts_again, self._rules(page) - known))
            if not is_alike or self._console.announces_another_length(page.text):
                return None
            if self._asks_for_a_guess:
                return ConsoleGame(self._console, self._terminal, page)
            answer = answers.pop(without_numbers(self.prompt), None)
        return None

    def close(self) -> None:
        self._terminal.close()

    def _rules(self, opening: ScreenText) -> set[str]:
        """Its lines without any word that may be the secret, which some games give away."""
        secret = rf"\b[^\W\d]{{{self._console.word_length or 0}}}$"
        return {re.sub(secret, "", line) for line in _shapes(opening)}

    def _type(self, line: str, expects_output: bool = True) -> WaitEnd:
        self._terminal.type(line)
        stopped = self._terminal.wait(self._console.timeout, expects_output)
        self._console.pauses |= self._terminal.has_slept
        return stopped

    def _without_old_refusals(self, typed: str, page: ScreenText) -> ScreenText:
        """On a screen that is drawn over, one that quotes an earlier guess may still stand."""
        quoting = {line.text for line in page.lines if typed.lower() in line.text.lower()}
        self._refusals.update(filter(english.says_refusal, quoting))
        old = self._refusals - quoting if self._terminal.screen.is_redrawn else ()
        return ScreenText(tuple(line for line in page.lines if line.text not in old))

    def _is_refused(self, typed: str, page: ScreenText) -> bool:
        refuses = self._console.refuses
        return bool(refuses and refuses(Response(page.after(self._earlier), "", typed=typed)))

    def _wants_a_symbol(self, asked: str, page: ScreenText, between: Sequence[ScreenText]) -> bool:
        """Whether the game met the last symbol as it met the others, having refused one of them."""
        return _shapes(page) <= set().union(*map(_shapes, between)) and self.prompt != asked

    def _answers_after(self, asked: str) -> Sequence[str]:
        """What to type before the next guess. A game that refuses one asks again, with no pause."""
        asks_again = self.prompt == asked
        self._pauses_at_another_prompt |= not asks_again
        if self._console.after:
            return () if asks_again and self._pauses_at_another_prompt else self._console.after
        is_aside = not (asks_again or self._asks_for_a_guess or self._is_back_at_its_menu)
        return [answer] if is_aside and (answer := english.answer_to_offer(self.prompt)) else []

    def _response(self, typed: str, page: ScreenText, stopped: WaitEnd) -> Response:
        page = page.after(self._earlier)
        # Refusals in a row are alike, and must not push the last board out.
        guess = typed.lower()
        outline = [[word for word in line if word.lower() != guess] for line in _outline(page)]
        earlier = self._earlier[1:] if outline == self._last_outline else self._earlier
        self._earlier, self._last_outline = [page, *earlier[:2]], outline
        over = stopped is not WaitEnd.WAITING or self._is_back_at_its_menu
        asks_again = not over and self._asks_for_a_guess
        response = Response(page, page.excerpt, over=over, asks_again=asks_again, typed=typed)
        response = replace(response, has_emphasis=self._terminal.screen.has_emphasis)
        has_crashed = stopped is WaitEnd.EXITED and _has_crashed(self._terminal.status, page)
        if has_crashed or stopped not in (WaitEnd.WAITING, WaitEnd.EXITED):
            detail = f"it {ending(self._terminal, stopped, self._console.timeout)}"
            screen, hung = last_lines(self.screen), stopped is WaitEnd.HUNG
            self.close()
            raise GameBroke("timeout" if hung else "crash", detail, screen, response)
        return response


def as_typed(code: Typed) -> str:
    """A list is typed as people write one: `red, blue, blue, green`."""
    return ", ".join(map(str, code)) if isinstance(code, list) else str(code)


def last_lines(screen: str) -> str:
    lines = re.sub(r"\n{3,}", "\n\n", screen).strip("\n").split("\n")
    return "\n".join(lines[-_SHOWN_LINES:])


def with_screen(problem: str, screen: str) -> str:
    if not screen.strip():
        return f"{problem}\nIts screen is empty."
    shown = (f"  | {line}".rstrip() for line in last_lines(screen).split("\n"))
    return "\n".join([problem, "Its last screen:", *shown])


def _shapes(page: ScreenText) -> set[str]:
    return {without_numbers(line.text) for line in page.lines if line.text}


def _outline(page: ScreenText) -> list[list[str]]:
    return [english.WORD.findall(line.text) for line in page.lines]


def _has_crashed(status: int | None, page: ScreenText) -> bool:
    """A status alone is no crash: many games end with any status when they are lost."""
    if not status:
        return False
    return status < 0 or not page.text.strip() or english.before_traceback(page.text) != page.text


def ending(terminal: "Terminal", stopped: WaitEnd, seconds: float) -> str:
    status = terminal.status or 0
    if stopped is WaitEnd.EXITED and status < 0:
        return f"was killed by signal {-status} ({signal.strsignal(-status)})"
    return stopped.value.format(status=status, seconds=seconds)
