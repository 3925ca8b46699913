"""A server that takes each input as a POST."""

import shlex
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from pegcheck._core.errors import TargetError
from pegcheck._core.observation import Broken, RawReply, Reason, Rejected
from pegcheck._targets.adapter import (
    START_UP_SECONDS,
    Adapter,
    Budget,
    Lines,
    Settings,
    in_parallel,
)
from pegcheck._targets.http.client import CannotConnect, Client, CutOff, NoAnswer, Stale, TimedOut

PLAY_ADVICE = (
    "If it holds games and takes guesses, play it:"
    " pegcheck play --start 'POST URL' --guess 'POST URL BODY'"
)
_JSON = {"Content-Type": "application/json"}
_REJECTIONS = (400, 413, 422)
_RESTART_SECONDS = 3.0  # For a supervisor to bring a dead server back.
_MOST_STALE = 3  # After this many stale connections, none is kept alive.


class HttpAdapter(Adapter):
    restarts = False

    def __init__(self, url: str, headers: Sequence[str], settings: Settings) -> None:
        super().__init__(settings)
        self.batch = 128 * min(settings.jobs, 8)
        self._client = Client(url, headers, settings.timeout)
        self._gone = self._one_at_a_time = False
        self._stale = 0

    def reproduce(self, lines: Sequence[bytes]) -> str:
        given = self._client.headers
        headers = [f"{name}: VALUE" for name, _ in given.items()]
        headers += [f"{name}: {value}" for name, value in _JSON.items() if name not in given]
        command = ["curl", "-sS", "-g", self._client.address]
        for header in headers:
            command += ["-H", header]
        bodies = (line.decode(errors="replace") for line in lines)
        return "; ".join(shlex.join([*command, "--data-raw", body]) for body in bodies)

    def redact(self, text: str) -> str:
        return self._client.secrets.redact(text)

    def close(self) -> None:
        self._client.close()

    def _fill(self, lines: Lines, replies: list[RawReply], budget: Budget) -> None:
        bodies, pending = lines[:], deque(range(len(lines)))
        failed: dict[int, NoAnswer] = {}

        def work(_: int) -> None:
            with suppress(IndexError):
                while not failed and not budget.overdue and not self.stop.requested:
                    index = pending.popleft()
                    try:
                        replies[index] = self._post(bodies[index])
                    except NoAnswer as problem:
                        failed[index] = problem

        while pending and not (self._gone or budget.spent or self.stop.requested):
            started = time.monotonic()
            workers = 1 if self._one_at_a_time else min(self._jobs(budget), len(pending))
            in_parallel(work, workers)
            if failed:
                for index, problem in sorted(failed.items()):
                    replies[index] = self._retry(bodies[index], problem, workers > 1, budget)
                failed.clear()
                budget.seconds -= time.monotonic() - started

    def _retry(self, body: bytes, problem: NoAnswer, concurrent: bool, budget: Budget) -> RawReply:
        """Ask again alone, if the cause may be a stale connection or another request."""
        self._client.close()
        blame = _blame(problem)
        excusable = concurrent or isinstance(problem, Stale | CannotConnect)
        if self._gone or not self._is_alive(problem):
            blame = None if concurrent else blame
        elif excusable and not isinstance(problem, CutOff):
            self._client.close()
            try:
                reply = self._post(body)
                self._avoid(problem, concurrent)
                return reply
            except NoAnswer as again:
                blame = _blame(again)
        budget.found += 1
        return blame

    def _avoid(self, problem: NoAnswer, concurrent: bool) -> None:
        """Use new connections, or one at a time. If it fails again, the server is at fault."""
        if isinstance(problem, Stale):
            self._stale += 1
            self._client.keep_alive = self._stale < _MOST_STALE
            self.notes.append("A request was sent again: its kept-alive connection was closed.")
        elif concurrent:
            self._one_at_a_time = True
            self.notes.append("A request failed beside others but not alone, so --jobs fell to 1.")

    def _is_alive(self, problem: NoAnswer) -> bool:
        deadline = time.monotonic() + (_RESTART_SECONDS if self._client.answered else 0)
        while True:
            for body in self.settings.liveness_inputs():
                with suppress(NoAnswer):
                    self._post(body, may_be_starting=False)
                    return True
            if time.monotonic() > deadline:
                break
            time.sleep(0.2)
        if not self._client.answered:
            raise TargetError(f"{self._client.address} never answered: {problem}")
        self._gone = True
        self.notes.append(f"The server stopped answering ({problem}), so the rest was not run.")
        return False

    def _post(self, body: bytes, may_be_starting: bool = True) -> RawReply:
        client = self._client
        allowance = START_UP_SECONDS if may_be_starting and not client.answered else 0
        answer = client.request("POST", client.url.request_uri, body, _JSON, allowance)
        self.settings.on_replies(1)
        status = answer.status
        self.may_reply_later |= status == 202
        if 200 <= status < 300:
            return answer.data
        text = self.redact(answer.data[:4096].decode(errors="replace"))[:500].strip()
        if status in _REJECTIONS:
            return Rejected(f"HTTP {status} {text}".strip())
        if status >= 500:
            reason: Reason = "died" if status in (500, 501) else "unavailable"
            return Broken(reason, f"it answered HTTP {status}", text.encode())
        advice = "redirects are not followed" if status < 400 else "check the URL and --header"
        lines = [f"{client.address} answered HTTP {status}: {advice}", text]
        if status not in (401, 403):
            lines.append(PLAY_ADVICE)
        raise TargetError("\n".join(filter(None, lines)))


def _blame(problem: NoAnswer) -> Broken | None:
    if isinstance(problem, CannotConnect):
        return None
    return Broken("hung" if isinstance(problem, TimedOut) else "died", str(problem))
