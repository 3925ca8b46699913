"""A game that lives in an object, behind its language's bridge."""

import re
from collections import deque
from collections.abc import Callable

from pegcheck._core import jsontext
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._core.observation import Broken, Response, Typed
from pegcheck._languages.calling import BridgeAdapter, CallEntry, protocol
from pegcheck._languages.calling.conversation import Conversation
from pegcheck._languages.calling.replies import ReplyReader
from pegcheck._targets.adapter import START_UP_SECONDS, Settings
from pegcheck._targets.game import GameBroke
from pegcheck._targets.launching.launcher import Launcher
from pegcheck._targets.responses import Responses

_USES_SECRET = re.compile(r"""(?<![\w.@"'])secret\b(?!\s*[=:](?!=))""")


class ObjectGames:
    """Games that are played side by side each have a process."""

    def __init__(
        self, entry: CallEntry, interpreter: str | None, timeout: float, launcher: Launcher
    ) -> None:
        self._arguments = entry, interpreter, Settings("feedback", timeout, 1, list, launcher)
        self._hosts = [_Host(*self._arguments)]
        self._idle = deque(self._hosts)
        self.sets_secret = bool(_USES_SECRET.search(entry.start or ""))

    def start(self, secret: Typed | None) -> "ObjectGame":
        try:
            host = self._idle.pop()
        except IndexError:
            self._hosts.append(host := _Host(*self._arguments))
        game = ObjectGame(host, self._idle.append)
        try:
            game.begin(secret)
        except GameBroke as broke:
            game.close()
            raise TargetError(f"--start failed: {broke.detail}") from None
        return game

    def redact(self, text: str) -> str:
        return text

    def close(self) -> None:
        for host in self._hosts:
            host.adapter.close()


class _Host:
    """One process for game after game. It is replaced if it dies, hangs or saves anything."""

    def __init__(self, entry: CallEntry, interpreter: str | None, settings: Settings) -> None:
        self._place = settings.launcher.new_place()
        self.adapter = BridgeAdapter(entry, interpreter, settings, place=self._place)
        language = self.adapter.language
        if not language.objects:
            raise UsageError(f"objects cannot be played in {language.name}; play the program")
        self._timeout, self._reader = settings.timeout, ReplyReader(language)
        self._conversation: Conversation | None = None

    def prepare(self) -> None:
        if self._conversation and self._place.has_changed():
            self._conversation.close()
            self._conversation = None
        if self._conversation is None:
            self.adapter.signature()  # It says why if the file cannot be loaded.
            self._conversation = self.adapter.converse()
            self._conversation.ask(protocol.Describe().line(), self._timeout + START_UP_SECONDS)

    def ask(self, request: bytes) -> bytes | Broken:
        assert self._conversation, "no game has been started"
        message = self._conversation.ask(request, self._timeout)
        if isinstance(message, Broken):
            self._conversation = None
            return message
        return self._reader.read(message)


class ObjectGame:
    opening: Response

    def __init__(self, host: _Host, release: Callable[[_Host], None]) -> None:
        self._host, self._release, self._responses = host, release, Responses()
        self._is_open = True

    def begin(self, secret: Typed | None) -> None:
        self._host.prepare()
        self.opening = self._ask(protocol.Start(secret).line(), "", "--start")
        if self.opening.refused:
            raise GameBroke("crash", f"it raised {self.opening.text}")

    def guess(self, typed: Typed) -> Response:
        return self._ask(protocol.Guess(typed).line(), typed, "--guess")

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            self._release(self._host)

    def _ask(self, request: bytes, typed: Typed, flag: str) -> Response:
        reply = self._host.ask(request)
        if isinstance(reply, Broken):
            is_hung, has_raised = reply.reason == "hung", reply.reason == "raised"
            said = self._responses.refusal(reply.detail, typed) if has_raised else None
            raise GameBroke("timeout" if is_hung else "crash", reply.detail, reply.stderr, said)
        try:
            value = jsontext.decode(reply)
        except jsontext.NotJson as problem:
            raise TargetError(f"what {flag} gave cannot be read: {problem}") from None
        match value:
            case {"error": str(text), **others} if text and not others:
                return self._responses.refusal(text, typed)
            case {"printed": str(text), **others} if not others:
                return self._responses.of(text, typed)
        return self._responses.of(value, typed)
