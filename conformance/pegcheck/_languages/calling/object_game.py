"""A game that lives in an object, behind its language's bridge."""

import re
from functools import partial

from pegcheck._core import jsontext
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._core.observation import Broken, Response, Typed
from pegcheck._languages.calling import protocol
from pegcheck._languages.calling.adapter import BridgeAdapter
from pegcheck._languages.calling.conversation import Conversation
from pegcheck._languages.calling.replies import ReplyReader
from pegcheck._languages.language import CallEntry
from pegcheck._targets.adapter import START_UP_SECONDS, Settings
from pegcheck._targets.game import GameBroke
from pegcheck._targets.launching.launcher import Launcher
from pegcheck._targets.responses import Responses, of_a_crash, refusal

_USES_SECRET = re.compile(r"""(?<![\w.@"'])secret\b(?!\s*[=:](?!=))""")


class ObjectGames:
    """Games that are played side by side each have a process."""

    def __init__(
        self, entry: CallEntry, interpreter: str | None, timeout: float, launcher: Launcher
    ) -> None:
        settings = Settings("feedback", timeout, 1, list, launcher)
        self._idle: set[ObjectGame] = set()
        self._new = partial(ObjectGame, entry, interpreter, settings, self._idle)
        self._all = [self._new()]
        self._idle.update(self._all)
        self.sets_secret = bool(_USES_SECRET.search(entry.start or ""))

    def start(self, secret: Typed | None) -> "ObjectGame":
        try:
            game = self._idle.pop()
        except KeyError:
            self._all.append(game := self._new())
        try:
            game.begin(secret)
        except GameBroke as broke:
            game.close()
            raise TargetError(f"--start failed: {broke.detail}") from None
        return game

    def redact(self, text: str) -> str:
        return text

    def close(self) -> None:
        for game in self._all:
            game.adapter.close()


class ObjectGame:
    """One process for game after game. It is replaced if it dies, hangs or saves anything."""

    opening: Response

    def __init__(
        self, entry: CallEntry, interpreter: str | None, settings: Settings, idle: set["ObjectGame"]
    ) -> None:
        self._place, self._idle = settings.launcher.new_place(), idle
        self.adapter = BridgeAdapter(entry, interpreter, settings, place=self._place)
        language = self.adapter.language
        if not language.objects:
            raise UsageError(f"objects cannot be played in {language.name}; play the program")
        self._timeout, self._reader = settings.timeout, ReplyReader(language)
        self._conversation: Conversation | None = None

    def begin(self, secret: Typed | None) -> None:
        if self._conversation and self._place.has_changed():
            self._conversation.close()
            self._conversation = None
        if self._conversation is None:
            self.adapter.signature()  # It says why if the file cannot be loaded.
            self._conversation = self.adapter.converse()
            self._conversation.ask(protocol.Describe().line(), self._timeout + START_UP_SECONDS)
        self._responses = Responses()
        self.opening = self._ask(protocol.Start(secret).line(), "", "--start")
        if self.opening.refused:
            raise GameBroke("crash", f"it raised {self.opening.text}")

    def guess(self, typed: Typed) -> Response:
        return self._ask(protocol.Guess(typed).line(), typed, "--guess")

    def close(self) -> None:
        self._idle.add(self)

    def _ask(self, request: bytes, typed: Typed, flag: str) -> Response:
        assert self._conversation, "no game has been started"
        if isinstance(message := self._conversation.ask(request, self._timeout), Broken):
            self._conversation = None
            raise _broke(message, typed)
        if isinstance(reply := self._reader.read(message), Broken):
            raise _broke(reply, typed)
        try:
            value = jsontext.decode(reply)
        except jsontext.NotJson as problem:
            raise TargetError(f"what {flag} gave cannot be read: {problem}") from None
        match value:
            case {"error": str(text), **others} if text and not others:
                return refusal(text, typed)
            case {"printed": str(text), **others} if not others:
                return self._responses.of(text, typed)
        return self._responses.of(value, typed)


def _broke(reply: Broken, typed: Typed) -> GameBroke:
    has_raised = reply.reason == "raised"
    said = of_a_crash(reply.detail, refusal(reply.detail, typed)) if has_raised else None
    is_hung = reply.reason == "hung"
    return GameBroke("timeout" if is_hung else "crash", reply.detail, reply.stderr, said)
