"""The calls that calibration makes, and what comes of them. Only this step touches the target."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from pegcheck._checks.run.calibration.context import Context
from pegcheck._config.target_setup import TargetSetup
from pegcheck._contracts.base import nearest
from pegcheck._contracts.feedback.suites import document_of, lengths
from pegcheck._contracts.shared.pairs import Pair, random_pair
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core import jsontext
from pegcheck._core.errors import UsageError
from pegcheck._core.observation import Broken, RawReply
from pegcheck._core.profile import Profile
from pegcheck._core.transcript import Code, has_repeats
from pegcheck._files.words import word_codes
from pegcheck._languages.calling.protocol import Error
from pegcheck._languages.calling.replies import Crash
from pegcheck._learning.fitting import AnsweredPair, wrong_rows
from pegcheck._notation.alphabet import Alphabet
from pegcheck._notation.convention import Convention
from pegcheck._notation.reading import Reading
from pegcheck._targets.adapter import Adapter, Budget
from pegcheck_oracle import feedback

_PLAIN, _ASKED_TWICE, _RANDOM = 40, 8, 120
_TIMEOUT = 2.0  # Seconds. A hang is never blamed here, so it is not worth a long wait.
_FIRST_ROUND = 8  # Enough to see that a way of calling gets no answers, or always the same one.
_MOST_NEEDED = 72  # These go first, and are enough should the function be too slow for more.
_LOOK_AHEAD_SECONDS, _SECONDS_FOR_ONE_WAY = 4, 10
_WORDS_COMPARED = 12
_ENOUGH_ANSWERS, _MOST_HANGS = 16, 4


@dataclass(frozen=True)
class Probes:
    plain: Sequence[Pair]  # Without repeats, where the board allows that.
    ends: Sequence[Pair]  # Wins, and a pair with no match, which games often answer in words.
    random: Sequence[Pair]
    symbols: int

    @property
    def length(self) -> int:
        return len(self.plain[0][0])

    @cached_property
    def every(self) -> list[Pair]:
        return [*self.plain, *self.ends, *self.random]


def probes_for(context: Context) -> Probes:
    possible, known = lengths(context.profile), context.known_alphabets
    length = nearest(context.source.length, (possible[0], possible[-1]))
    if not context.source.words:
        return make_probes(context.profile, length)
    codes = word_codes(context.source.words, known[0], length).codes if known else []
    if len(codes) < 2:
        raise UsageError(f"the words must hold two codes of {length} symbols; check --alphabet")
    return _word_probes(codes, context.profile.symbols[1])


def make_probes(profile: Profile, length: int) -> Probes:
    rng, symbols = Rng.seeded(0, "calibration"), profile.symbols[1]
    pool = range(min(symbols, length + 2))
    draw = rng.distinct if length <= symbols else rng.picks
    plain = [(draw(pool, length), draw(pool, length)) for _ in range(_PLAIN)]
    plain[1:1] = [(secret, [secret[0], *secret[:0:-1]]) for secret, _ in plain[:4]]
    if length < symbols:  # A function that raises on its last symbol still answers this one.
        plain[0] = (list(range(length)), [*range(1, length), 0])
    random = [random_pair(rng, length, symbols, profile.repeats) for _ in range(_RANDOM)]
    ends = [(secret, secret) for secret in plain[0]]
    if profile.repeats == "both" and symbols > 1:
        ends.append(([symbols - 1] * length, [symbols - 2] * length))
    elif symbols >= 2 * length:
        ends.append((list(range(length)), list(range(length, 2 * length))))
    elif profile.repeats != "none" and symbols > length:
        codes = list(range(length)), [symbols - 1] * length
        ends.append(codes if profile.guess_repeats else codes[::-1])
    if length > 2 and symbols > 1:
        plain, random = ([p for p in pairs if _is_ordinary(*p)] for pairs in (plain, random))
    # Some are asked twice, to show pegs that are shuffled.
    return Probes(plain + plain[:_ASKED_TWICE], ends, random, symbols)


def _word_probes(words: Sequence[Code], symbols: int) -> Probes:
    """The same kinds of probe, for a function that takes only these words."""
    rng = Rng.seeded(0, "calibration")

    def pairs(pool: Sequence[Code], count: int) -> list[Pair]:
        """Words seldom share many letters, so each guess is the nearest of several."""
        found = []
        for secret in rng.picks(pool, count):
            others = [word for word in rng.picks(pool, _WORDS_COMPARED) if word != secret]
            guess = max(others, key=lambda word: len({*word} & {*secret}), default=secret)
            found.append((list(secret), list(guess)))
        return [pair for pair in found if _is_ordinary(*pair)] or found

    without_repeats = [word for word in words if not has_repeats(word)]
    plain = pairs(without_repeats if len(without_repeats) > 1 else words, _PLAIN)
    ends = [(secret, secret) for secret in plain[0]]
    ends += [(ends[0][0], list(word)) for word in words if {*word}.isdisjoint(ends[0][0])][:1]
    return Probes(plain + plain[:_ASKED_TWICE], ends, pairs(words, _RANDOM), symbols)


def _is_ordinary(secret: Sequence[int], guess: Sequence[int]) -> bool:
    return secret != guess and not set(secret).isdisjoint(guess)


@dataclass(frozen=True)
class ProbeReplies:
    """One way to call the function, and its reply to each probe. `observe` fills it in."""

    convention: Convention
    probes: Probes
    replies: dict[int, RawReply] = field(default_factory=dict)
    values: dict[int, Any] = field(default_factory=dict)  # Of the replies that are answers.

    @property
    def alphabet(self) -> Alphabet:
        return self.convention.alphabet or Alphabet()

    def sent(self, secret: Sequence[int], guess: Sequence[int]) -> Any:
        return self.convention.sent(document_of(list(secret), list(guess), self.probes.symbols))

    @cached_property
    def plain(self) -> list[AnsweredPair]:
        return self._rows(0, len(self.probes.plain))

    @cached_property
    def ends(self) -> list[AnsweredPair]:
        return self._rows(len(self.probes.plain), len(self.probes.ends))

    @cached_property
    def random(self) -> list[AnsweredPair]:
        return self._rows(len(self.probes.plain) + len(self.probes.ends), len(self.probes.random))

    @property
    def first_rows(self) -> list[AnsweredPair]:
        """Unlike the others, these may be read while probing goes on."""
        return self._rows(0, _FIRST_ROUND)

    @property
    def ordinary(self) -> list[AnsweredPair]:
        return [*self.plain, *self.random]

    @cached_property
    def failures(self) -> list[AnsweredPair]:
        """The probes that got no answer, each with the adapter's reply."""
        failed = (index for index in self.replies if index not in self.values)
        return [AnsweredPair(*self.probes.every[index], self.replies[index]) for index in failed]

    @property
    def nulls(self) -> list[AnsweredPair]:
        """Failures that may be answers, to some reading."""
        return [replace(row, reply=None) for row in self.failures if row.reply == b"null"]

    @property
    def errors(self) -> list[Error]:
        """The exceptions that it raised."""
        replies = self.replies.values()
        return [reply.error for reply in replies if isinstance(reply, Crash) and reply.error]

    @property
    def is_understood(self) -> bool:
        """Whether the function answers most of the plain probes."""
        asked = [index for index in self.replies if index < len(self.probes.plain)]
        answered = sum(index in self.values for index in asked)
        enough = min(_ENOUGH_ANSWERS // 2, len(self.probes.plain))
        return answered >= enough and 2 * answered > len(asked)

    @property
    def has_enough_answers(self) -> bool:
        return bool(self.plain) and len(self.values) >= _ENOUGH_ANSWERS

    @property
    def keeps_state(self) -> bool:
        """Whether the same call gave different results."""
        return len(set(map(str, self.plain))) > len({str((r.secret, r.guess)) for r in self.plain})

    @property
    def is_promising(self) -> bool:
        """Whether its answers so far depend on the codes, or too few probes were asked to tell."""
        asked = [self.probes.every[index] for index in self.values]
        results = {feedback(secret, guess)[:2] for secret, guess in asked}
        return bool(asked) and (len(set(map(str, self.values.values()))) > 1 or len(results) < 3)

    def has_same_answers(self, other: "ProbeReplies") -> bool:
        return self.probes is other.probes and self.values == other.values

    def wrong_under(self, reading: Reading | None, with_ends: bool = True) -> list[AnsweredPair]:
        """The probes that got a wrong answer or none."""
        failures = [row for row in self.failures if row.reply != b"null"]
        wrong = [*wrong_rows(reading, [*self.ordinary, *self.ends, *self.nulls]), *failures]
        return [row for row in wrong if with_ends or _is_ordinary(row.secret, row.guess)]

    def _rows(self, start: int, count: int) -> list[AnsweredPair]:
        indexes = (index for index in range(start, start + count) if index in self.values)
        return [AnsweredPair(*self.probes.every[index], self.values[index]) for index in indexes]


def observe(
    adapter: Adapter,
    observations: Sequence[ProbeReplies],
    deadline: float,
    goes_on: Callable[[ProbeReplies], bool] = lambda seen: True,
) -> None:
    """A few probes for all, and the rest for those that answer. Each round is one batch."""
    # A hang or a death keeps the probes after it from their turn, so they are sent again.
    while _send(adapter, observations, _FIRST_ROUND, deadline):
        pass
    left = [each for each in observations if each.is_promising and goes_on(each)]
    while _send(adapter, left, None, deadline):
        pass


def probe(adapter: Adapter, setup: TargetSetup) -> ProbeReplies:
    """Try a single way of calling."""
    seen = ProbeReplies(setup.convention, make_probes(setup.profile, setup.profile.length[0]))
    observe(adapter, [seen], time.monotonic() + _SECONDS_FOR_ONE_WAY)
    return seen


def look_ahead(adapter: Adapter, observations: Sequence[ProbeReplies]) -> None:
    """Make the first round of later calls to `observe` at once: each batch loads the file anew."""
    _send(adapter, observations, _FIRST_ROUND, time.monotonic() + _LOOK_AHEAD_SECONDS)


def _send(
    adapter: Adapter, observations: Sequence[ProbeReplies], most: int | None, deadline: float
) -> bool:
    """Whether any probe got a reply."""
    waiting = [(each, index) for each in observations for index in _waiting(each, most)]
    if not waiting or time.monotonic() > deadline:
        return False
    waiting.sort(key=lambda probe: probe[1] >= _MOST_NEEDED)
    lines = [jsontext.encode(each.sent(*each.probes.every[index])) for each, index in waiting]
    replies = adapter.send(lines, Budget(1, deadline=deadline, timeout=_TIMEOUT))
    if adapter.stop.requested:
        raise KeyboardInterrupt
    values = {reply: answer_in(reply) for reply in set(replies)}
    for (observation, index), reply in zip(waiting, replies, strict=True):
        if reply is not None:
            observation.replies[index] = reply
        if values[reply] is not None:
            observation.values[index] = values[reply]
    return any(replies)


def _waiting(observation: ProbeReplies, most: int | None) -> list[int]:
    """The probes still to send. Each hang or death costs a restart, so only a few are allowed."""
    replies, answers = observation.replies, len(observation.values)
    breaks = sum(isinstance(each, Broken) and each.reason != "raised" for each in replies.values())
    allowed = 1 if answers >= _ENOUGH_ANSWERS else _MOST_HANGS if answers else 2
    count = len(observation.probes.every) if breaks < allowed else 0
    return [index for index in range(count)[:most] if index not in replies]


def answer_in(reply: RawReply) -> Any:
    """The value of a reply, or None if it is a refusal, a crash or null."""
    try:
        value = jsontext.decode(reply) if isinstance(reply, bytes) else None
    except jsontext.NotJson:
        return None
    return None if isinstance(value, dict) and value.get("error") else value
