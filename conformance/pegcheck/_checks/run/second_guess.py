"""Tries a second guess on one object, since a check builds a new one for each guess."""

import shlex
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import pairwise

from pegcheck._checks.run.calibration.probing import answer_in, make_probes
from pegcheck._checks.run.scorer_search import Accepted
from pegcheck._config.config import Config
from pegcheck._config.target_setup import TargetSetup
from pegcheck._core.errors import flag
from pegcheck._core.observation import Broken, RawReply
from pegcheck._languages.calling import Entry, ObjectBridge
from pegcheck._notation.alphabet import Alphabet
from pegcheck._notation.reading import Reading
from pegcheck._notation.request import Arguments
from pegcheck_oracle import feedback

_GAMES = 12


def with_second_guess(accepted: Accepted, config: Config) -> TargetSetup:
    """A wrong second reply is only noted: some games do build an object for each guess."""
    setup, entry, adapter = accepted.calibrated.setup, accepted.entry, accepted.adapter
    convention, language = setup.convention, adapter.language
    parts = language.split(entry.expression) if language.objects else None
    alphabet, reading = convention.alphabet, convention.reading
    if not parts or not alphabet or not reading or convention.request != Arguments():
        return setup
    in_game = Entry(entry.location, parts[1], parts[0])
    folder, printed = adapter.settings.folder, accepted.printed
    with closing(
        ObjectBridge(in_game, config.interpreter, config.timeout, folder, printed)
    ) as game:
        problem = next(_wrong_second_replies(game, setup, alphabet, reading), None)
    if not problem:
        return setup
    options = {
        "call": entry.location,
        "start": parts[0],
        "guess": parts[1],
        "length": str(setup.profile.length[0]),
        "alphabet": alphabet.text,
        "code_as": alphabet.form,
        **reading.options,
        **({"repeats": setup.profile.repeats} if setup.profile.repeats != "both" else {}),
        **({"interpreter": config.interpreter} if config.interpreter else {}),
    }
    words = (word for name, value in options.items() for word in (flag(name), value))
    notes = [
        f"A second guess on one object went wrong: {problem}.",
        f"If its game keeps the object, check that with: pegcheck play {shlex.join(words)}",
    ]
    unchecked = (*setup.unchecked, "more than one guess on an object")
    return replace(setup, notes=[*setup.notes, *notes], unchecked=unchecked)


def _wrong_second_replies(
    game: ObjectBridge, setup: TargetSetup, alphabet: Alphabet, reading: Reading
) -> Iterator[str]:
    """Only where a new object answers that same guess rightly."""

    def last_reply(secret: list[int], *guesses: list[int]) -> RawReply:
        game.start(alphabet.spell(secret))
        return [game.guess(alphabet.spell(guess)) for guess in guesses][-1]

    def is_right(secret: list[int], guess: list[int], reply: RawReply) -> bool:
        read, right = reading.read(answer_in(reply)), feedback(secret, guess)
        return bool(read and read[:2] == right[:2] and read.marks in ([], right.marks))

    pairs = make_probes(setup.profile, setup.profile.length[0]).plain[: _GAMES + 1]
    for (secret, first), (_, second) in pairwise(pairs):
        if secret in (first, second) or first == second:  # A game may end, or refuse these.
            continue
        reply = last_reply(secret, first, second)
        if not is_right(secret, second, reply) and is_right(
            secret, second, last_reply(secret, second)
        ):
            black, white, _ = feedback(secret, second)
            gave = (
                f"gave {reply.decode(errors='replace')[:200]}"
                if isinstance(reply, bytes)
                else "failed"
            )
            why = f" ({reply.detail})" if isinstance(reply, Broken) else ""
            yield (
                f"with the secret {alphabet.show(secret)}, after {alphabet.show(first)}, the guess"
                f" {alphabet.show(second)} {gave}{why}, where the rule gives {black} black,"
                f" {white} white"
            )
