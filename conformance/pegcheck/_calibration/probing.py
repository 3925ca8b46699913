"""The calls that calibration makes, and what comes of them."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pegcheck._adapters.base import Adapter, Broken, Budget, Reply
from pegcheck._calibration.fitting import Answers
from pegcheck._contracts.feedback.suites import document_of
from pegcheck._contracts.shared.pairs import Pair, random_pair
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core import jsontext
from pegcheck._core.profile import Profile
from pegcheck._mapping.convention import Convention

_PLAIN, _TWICE, _FULL = 40, 8, 120
_PATIENCE = 2.0  # Seconds. A hang is never blamed here, so it is not worth a long wait.
_FIRST_ROUND = 72  # Enough to fit a convention, should the function be too slow for more.
_SECOND_ROUND_SECONDS = 10
_ENOUGH_ANSWERS, _MOST_HANGS = 16, 4


class Probes(NamedTuple):
    plain: list[Pair]  # Without repeats, where the board allows that.
    ends: list[Pair]  # Wins, and a pair with no match, which games often answer in words.
    full: list[Pair]
    symbols: int

    @property
    def every(self) -> list[Pair]:
        return [*self.plain, *self.ends, *self.full]


def probes(profile: Profile, length: int) -> Probes:
    rng, symbols = Rng.seeded(0, "calibration"), profile.symbols[1]
    pool = range(min(symbols, length + 2))
    draw = rng.distinct if length <= symbols else rng.picks
    plain = [(draw(pool, length), draw(pool, length)) for _ in range(_PLAIN)]
    plain[1:1] = [(secret, [secret[0], *secret[:0:-1]]) for secret, _ in plain[:4]]
    full = [random_pair(rng, length, symbols, profile.repeats) for _ in range(_FULL)]
    ends = [(secret, secret) for pair in plain[:1] for secret in pair]
    if profile.repeats == "both" and symbols > 1:
        ends.append(([symbols - 1] * length, [symbols - 2] * length))
    elif symbols >= 2 * length:
        ends.append((list(range(length)), list(range(length, 2 * length))))
    if length > 2 and symbols > 1:
        plain, full = ([p for p in pairs if _is_ordinary(*p)] for pairs in (plain, full))
    return Probes(plain + plain[:_TWICE], ends, full, symbols)  # Twice, to show shuffled pegs.


def _is_ordinary(secret: list[int], guess: list[int]) -> bool:
    return secret != guess and not set(secret).isdisjoint(guess)


@dataclass
class Trial:
    """One way to call the function, and its reply to each probe."""

    convention: Convention
    probes: Probes
    replies: dict[int, Reply] = field(default_factory=dict)
    values: dict[int, Any] = field(default_factory=dict)  # Of the replies that are answers.

    def sent(self, pair: Pair) -> Any:
        return self.convention.sent(document_of(*pair, self.probes.symbols))

    def answers(self) -> tuple[Answers, Answers, Answers]:
        """To the plain probes, the ends and the rest."""
        every, first = self.probes.every, len(self.probes.plain)
        last = first + len(self.probes.ends)
        plain, ends, full = (
            [(every[index], self.values[index]) for index in span if index in self.values]
            for span in (range(first), range(first, last), range(last, len(every)))
        )
        return plain, ends, full

    def scores(self) -> Answers:
        plain, _, full = self.answers()
        return [*plain, *full]

    def failures(self) -> list[tuple[Pair, Reply]]:
        every = self.probes.every
        return [(every[i], reply) for i, reply in self.replies.items() if i not in self.values]

    @property
    def is_understood(self) -> bool:
        """Whether the function answers most of the plain probes."""
        asked = [index for index in self.replies if index < len(self.probes.plain)]
        answered = sum(index in self.values for index in asked)
        return answered >= min(_ENOUGH_ANSWERS // 2, len(self.probes.plain)) and (
            2 * answered > len(asked)
        )

    def waiting(self, most: int | None) -> Sequence[int]:
        """The probes still to send. Each hang or death costs a restart, so few are borne."""
        breaks = sum(
            isinstance(reply, Broken) and reply.reason != "raised"
            for reply in self.replies.values()
        )
        borne = 1 if len(self.values) >= _ENOUGH_ANSWERS else _MOST_HANGS if self.values else 2
        count = len(self.probes.every) if breaks < borne else 0
        return [index for index in range(count)[:most] if index not in self.replies]


def probe(adapter: Adapter, trials: Sequence[Trial], deadline: float) -> None:
    """Two batches for all, and more for what a hang or a death kept from its turn."""
    _send(adapter, trials, _FIRST_ROUND, deadline)
    understood = [trial for trial in trials if trial.is_understood]
    _send(adapter, understood, None, min(deadline, time.monotonic() + _SECOND_ROUND_SECONDS))


def _send(adapter: Adapter, trials: Sequence[Trial], most: int | None, deadline: float) -> None:
    while waiting := [(trial, index) for trial in trials for index in trial.waiting(most)]:
        every = trials[0].probes.every
        lines = [jsontext.encode(trial.sent(every[index])) for trial, index in waiting]
        in_time = time.monotonic() < deadline
        replies = (
            adapter.send(lines, Budget(1, deadline=deadline, timeout=_PATIENCE)) if in_time else []
        )
        if adapter.stop.requested:
            raise KeyboardInterrupt
        if not any(replies):
            return
        values = {reply: _value(reply) for reply in set(replies)}
        for (trial, index), reply in zip(waiting, replies, strict=True):
            if reply is not None:
                trial.replies[index] = reply
            if values[reply] is not None:
                trial.values[index] = values[reply]


def _value(reply: Reply) -> Any:
    try:
        value = jsontext.decode(reply) if isinstance(reply, bytes) else None
    except jsontext.NotJson:
        return None
    return None if isinstance(value, dict) and value.get("error") else value
