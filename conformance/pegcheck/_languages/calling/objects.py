"""Games that live in an object: one is started, and then takes guess after guess."""

import re
from typing import Any

from pegcheck._core.errors import UsageError
from pegcheck._core.observation import Broken, RawReply
from pegcheck._core.text import FilePath
from pegcheck._languages.calling import protocol
from pegcheck._languages.calling.adapter import BridgeAdapter
from pegcheck._languages.calling.conversation import Conversation
from pegcheck._languages.calling.replies import ReplyReader
from pegcheck._languages.calling.signature import Signature
from pegcheck._languages.language import Entry
from pegcheck._targets.adapter import START_UP_SECONDS, Settings
from pegcheck._targets.launching.launcher import Launcher


class ObjectBridge:
    """One live process, which is replaced if it dies or hangs. Use one for each thread."""

    def __init__(
        self,
        entry: Entry,
        interpreter: FilePath | None,
        timeout: float,
        launcher: Launcher | None = None,
        printed: bool = False,
    ) -> None:
        settings = Settings("feedback", timeout, 1, list, launcher or Launcher())
        self._place = settings.launcher.new_place()
        self._adapter = BridgeAdapter(entry, interpreter, settings, place=self._place)
        language = self._adapter.language
        if not language.objects:
            raise UsageError(f"objects cannot be played in {language.name}; play the program")
        self.uses_secret = bool(
            re.search(r"""(?<![\w.@"'])secret\b(?!\s*[=:](?!=))""", entry.start or "")
        )
        self._timeout = timeout
        self._reader = ReplyReader(language, printed=printed)
        self._conversation: Conversation | None = None

    def signature(self) -> Signature:
        """Raises TargetError if the file cannot be loaded."""
        return self._adapter.signature()

    def start(self, secret: Any = None) -> RawReply:
        if self._conversation and self._place.has_changed():  # The last game saved something.
            self._conversation.close()
            self._conversation = None
        if self._conversation is None:
            self.signature()
            self._conversation = self._adapter.converse()
            self._conversation.ask(protocol.Describe().line(), self._timeout + START_UP_SECONDS)
        return self._ask(protocol.Start(secret).line())

    def guess(self, code: Any) -> RawReply:
        return self._ask(protocol.Guess(code).line())

    def close(self) -> None:
        self._adapter.close()

    def _ask(self, request: bytes) -> RawReply:
        if self._conversation is None:
            return None
        message = self._conversation.ask(request, self._timeout)
        if isinstance(message, Broken):
            self._conversation = None
            return message
        return self._reader.read(message)
