"""A game that lives in an object, behind its language's bridge."""

from collections.abc import Callable

from pegcheck._core import jsontext
from pegcheck._core.errors import TargetError
from pegcheck._core.observation import Broken, RawReply, Response, Typed
from pegcheck._languages.calling import Entry, ObjectBridge
from pegcheck._targets.game import GameBroke
from pegcheck._targets.launching.launcher import Launcher
from pegcheck._targets.responses import Responses


class ObjectGames:
    """Games that are played side by side each have a process."""

    def __init__(
        self, entry: Entry, interpreter: str | None, timeout: float, launcher: Launcher
    ) -> None:
        self._settings = entry, interpreter, timeout, launcher
        self._bridges = [ObjectBridge(*self._settings)]
        self._idle = list(self._bridges)
        self.sets_secret = self._bridges[0].uses_secret

    def start(self, secret: Typed | None) -> "ObjectGame":
        if not self._idle:
            self._bridges.append(ObjectBridge(*self._settings))
            self._idle.append(self._bridges[-1])
        bridge = self._idle[-1]
        reply = bridge.start(secret)
        if not isinstance(reply, bytes):
            raise TargetError(f"--start failed: {reply.detail if reply else 'it was not run'}")
        value = jsontext.decode(reply)
        if refusal := _refusal(value):
            raise TargetError(f"--start failed: it raised {refusal}")
        return ObjectGame(self._idle.pop(), _unwrapped(value), self._idle.append)

    def redact(self, text: str) -> str:
        return text

    def close(self) -> None:
        for bridge in self._bridges:
            bridge.close()


class ObjectGame:
    def __init__(
        self, bridge: ObjectBridge, opening: object, release: Callable[[ObjectBridge], None]
    ) -> None:
        self._bridge, self._release, self._responses = bridge, release, Responses()
        self._is_open = True
        self.opening = self._responses.of(opening)

    def guess(self, typed: Typed) -> Response:
        reply: RawReply = self._bridge.guess(typed)
        if isinstance(reply, Broken) and reply.reason == "raised":
            said = self._responses.refusal(reply.detail, typed)
            raise GameBroke("crash", reply.detail, reply.stderr, said)
        if isinstance(reply, Broken):
            hung = reply.reason == "hung"
            raise GameBroke("timeout" if hung else "crash", reply.detail, reply.stderr)
        assert isinstance(reply, bytes)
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
            self._release(self._bridge)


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
