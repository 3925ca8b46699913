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
        reply = host.start(secret)
        if isinstance(reply, Broken):
            self._idle.append(host)
            raise TargetError(f"--start failed: {reply.detail}")
        value = jsontext.decode(reply)
        if refusal := _refusal(value):
            self._idle.append(host)
            raise TargetError(f"--start failed: it raised {refusal}")
        return ObjectGame(host, _unwrapped(value), self._idle.append)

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

    def start(self, secret: Typed | None) -> bytes | Broken:
        if self._conversation and self._place.has_changed():
            self._conversation.close()
            self._conversation = None
        if self._conversation is None:
            self.adapter.signature()  # It says why if the file cannot be loaded.
            self._conversation = self.adapter.converse()
            self._conversation.ask(protocol.Describe().line(), self._timeout + START_UP_SECONDS)
        return self.ask(protocol.Start(secret).line())

    def ask(self, request: bytes) -> bytes | Broken:
        assert self._conversation, "no game has been started"
        message = self._conversation.ask(request, self._timeout)
        if isinstance(message, Broken):
            self._conversation = None
            return message
        return self._reader.read(message)


class ObjectGame:
    def __init__(self, host: _Host, opening: object, release: Callable[[_Host], None]) -> None:
        self._host, self._release, self._responses = host, release, Responses()
        self._is_open = True
        self.opening = self._responses.of(opening)

    def guess(self, typed: Typed) -> Response:
        reply = self._host.ask(protocol.Guess(typed).line())
        if isinstance(reply, Broken) and reply.reason == "raised":
            said = self._responses.refusal(reply.detail, typed)
            raise GameBroke("crash", reply.detail, reply.stderr, said)
        if isinstance(reply, Broken):
            hung = reply.reason == "hung"
            raise GameBroke("timeout" if hung else "crash", reply.detail, reply.stderr)
        try:
            value = jsontext.decode(reply)
        except jsontext.NotJson as problem:
            raise TargetError(f"what --guess gave cannot be read: {problem}") from None
        if refusal := _refusal(value):
            return self._responses.refusal(refusal, typed)
        return self._responses.of(_unwrapped(value), typed)

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            self._release(self._host)


def _refusal(value: object) -> str | None:
    match value:
        case {"error": str(text), **others} if not others:
            return text
    return None


def _unwrapped(value: object) -> object:
    match value:
        case {"printed": str(text), **others} if not others:
            return text
    return value
