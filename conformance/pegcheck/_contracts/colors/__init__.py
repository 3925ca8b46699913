"""The `colors` contract: the two counts, with any strings as colors."""

from collections.abc import Collection, Iterable, Iterator
from string import ascii_lowercase
from typing import Any

from pegcheck._contracts.base import Contract, Measures, repetitions
from pegcheck._contracts.colors import suites
from pegcheck._contracts.colors.faults import FAULTS
from pegcheck._contracts.colors.suites import LOOKALIKES, ODD, PLAIN, painted
from pegcheck._contracts.feedback import suites as numbered
from pegcheck._contracts.shared import pairs
from pegcheck._contracts.shared.invalid import replaced
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.case import Document
from pegcheck._core.profile import Profile, Span
from pegcheck_oracle import Feedback

# For each careless way to compare names, the plainest two that it takes to be equal.
_PLAIN_TWINS = (("a", "A"), ("a", "a "), ("a", "ab"), ("a", "ba"), ("ab", "ac"), ("1", "01"))


class Colors(Contract):
    name = "colors"
    length = (1, 128)
    symbols = (1, 128)
    suites = ("golden", "patterns", "boundary", "invalid", "random")
    faults = FAULTS
    codes = code_lists = ()

    def shape(self, document: Document) -> Span:
        return len(document["secret"]), len(document["possibleColors"])

    def inputs(self, suite: str, profile: Profile, rng: Rng) -> Iterable[Document]:
        return suites.patterns(profile, rng) if suite == "patterns" else suites.boundary(profile)

    def sample(self, rng: Rng, profile: Profile) -> Document:
        rule = rng.pick(
            [r for r in repetitions(profile) if r or profile.length[0] <= profile.symbols[1]]
        )
        narrow = suites.numbered_profile(profile, rule)
        lengths = numbered.lengths(narrow)
        length = rng.often_small(lengths[0], lengths[-1])
        count = rng.often_small(numbered.fewest_symbols(narrow, length), profile.symbols[1])
        names = [*ODD, *(name for name in PLAIN if name not in ODD)]
        start = rng.below(len(names) - count + 1)  # Neighbours, since those are easily confused.
        pair = pairs.random_pair(rng, length, count, narrow.repeats)
        return painted(pair, names[start : start + count], rule)

    def inputs_to_break(self, profile: Profile) -> Iterable[Document]:
        return suites.inputs_to_break(profile)

    def violations(self, base: Document, profile: Profile) -> Iterable[Document]:
        return suites.violations(base)

    def pegs(self, output: Document) -> Feedback:
        return Feedback(output.get("correct", 0), output.get("misplaced", 0), [])

    def smaller(self, document: Document, profile: Profile) -> Iterator[Document]:
        palette, rule = document["possibleColors"], document["allowRepetition"]
        secret, guess = _numbered(document)
        for pair in [(secret, guess), *pairs.simpler_pairs(secret, guess, profile.length[0])]:
            if max(pair[0] + pair[1]) < len(palette):
                yield _pruned(painted(pair, palette, rule), profile)
        for index in sorted(set(range(len(palette))).difference(secret, guess)):
            yield document | {"possibleColors": palette[:index] + palette[index + 1 :]}
        letters = [*ascii_lowercase, *PLAIN][: len(palette)]
        yield painted((secret, guess), letters, rule)
        for twins in _PLAIN_TWINS if len(palette) > 1 else ():
            for names in (twins, twins[::-1]):
                yield painted((secret, guess), [*names, *letters[2:]], rule)
        for index, name in enumerate(palette[:8]):
            for simpler in (letters[index], name[: len(name) // 2], name[1:], name[:-1]):
                yield painted((secret, guess), replaced(palette, index, simpler), rule)

    def size(self, document: Document) -> tuple[Any, ...]:
        palette = document["possibleColors"]
        return *self.shape(document), sum(map(_oddness, palette)), _numbered(document)

    def measures(self, document: Document) -> Measures:
        used = dict.fromkeys(document["secret"] + document["guess"])
        shown = (ascii(name).replace("{", "{{").replace("}", "}}") for name in used)
        return {
            "at length {}": len(document["secret"]),
            **{f"with the color {name}": 1 for name in shown},
            **({"with colors that look alike": 1} if _look_alike(used) else {}),
            "at a palette size of {}": len(document["possibleColors"]),
            **pairs.repeat_measures(document["secret"], document["guess"]),
            **({"with a color that is not ASCII": 1} if not "".join(used).isascii() else {}),
            f"with{'' if document['allowRepetition'] else 'out'} repetition": 1,
        }


def _oddness(name: str) -> int:
    """A finding should show plain letters, unless it takes more to fail."""
    plain = sum(1 if char in ascii_lowercase else 2 if " " <= char <= "~" else 6 for char in name)
    return plain if name.strip() else plain + 6


def _numbered(document: Document) -> pairs.Pair:
    index = {name: number for number, name in enumerate(document["possibleColors"])}
    return [index[name] for name in document["secret"]], [index[name] for name in document["guess"]]


def _look_alike(colors: Collection[str]) -> bool:
    return any(sum(name in colors for name in row) > 1 for row in (*LOOKALIKES, *_PLAIN_TWINS))


def _pruned(document: Document, profile: Profile) -> Document:
    """Without the colors that neither code holds, as far as the profile allows."""
    used, palette = {*document["secret"], *document["guess"]}, document["possibleColors"]
    spare = [name for name in palette if name not in used][: max(0, profile.symbols[0] - len(used))]
    return document | {"possibleColors": [n for n in palette if n in used or n in spare]}


CONTRACT = Colors()
