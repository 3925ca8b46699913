"""Chooses among the ways to call a function, from what was observed. It calls nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from pegcheck._checks.run.calibration.best_reading import Graded, best_reading, grade
from pegcheck._checks.run.calibration.context import Context
from pegcheck._checks.run.calibration.probing import ProbeReplies, error_in
from pegcheck._learning.fitting import AnsweredPair, is_near, meanings, wrong_rows
from pegcheck._learning.notations import is_named
from pegcheck._learning.outcomes import Ambiguous, Chosen, NoFit
from pegcheck._notation.convention import Convention
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import Marks
from pegcheck_oracle import feedback

_RARE_SLIPS = 2
_HARDLY_WORKS = 2 / 3  # A symbol that is mishandled spoils fewer of the probes than this.


@dataclass(frozen=True)
class Way:
    """A way to call the function, with the best reading of what it then gave."""

    seen: ProbeReplies
    graded: Graded
    # Whether its wrong answers may come from how it is called, not from the function.
    may_be_miscalled: bool = True
    explains_repeats: bool = False  # The rule or a fault explains the codes with repeats too.

    @property
    def reading(self) -> Reading | None:
        return self.graded.reading

    @property
    def convention(self) -> Convention:
        reading = self.reading
        if not reading:
            return self.seen.convention
        return replace(self.seen.convention, response=reading.response, result=reading.result)

    @property
    def is_suitable(self) -> bool:
        return self.graded.follows == "rule" and not self.may_be_miscalled

    @property
    def is_named(self) -> bool:
        return bool(self.reading and is_named(self.reading, [row.reply for row in self.seen.plain]))

    @property
    def looks_like_a_scorer(self) -> bool:
        """Most answers are right, or all the blacks are, with whites that are not all the rest."""
        reading, rows = self.reading, self.seen.plain
        if not reading or self.only_compares or self._only_counts_blacks:
            return False
        has_whites = any((reading.read(row.reply) or (0, 0))[1] for row in rows)
        return is_near(reading, rows) or (self.has_right_blacks and has_whites)

    @property
    def has_right_blacks(self) -> bool:
        read = ((row, self.reading and self.reading.read(row.reply)) for row in self.seen.plain)
        return all(it and it.black == feedback(row.secret, row.guess).black for row, it in read)

    @property
    def _only_counts_blacks(self) -> bool:
        """With few symbols, one number can be read as pegs that are right without repeats."""
        answers = {(feedback(r.secret, r.guess).black, str(r.reply)) for r in self.seen.ordinary}
        return len(answers) == len(dict(answers))

    @property
    def only_compares(self) -> bool:
        """All that is not black is white. With few symbols, codes without repeats hide that."""
        length = self.seen.probes.length
        read = (self.reading and self.reading.read(row.reply) for row in self.seen.ordinary)
        return all(found and found.black + found.white == length for found in read)

    def read_as(self, reading: Reading) -> "Way":
        return replace(self, graded=replace(self.graded, reading=reading))


WayChoice = Chosen[Way] | Ambiguous[Way] | NoFit[Way]


def read_all(
    observations: Iterable[ProbeReplies], context: Context, known: Sequence[Way] = ()
) -> list[Way]:
    """Each observation with its best reading. What was found for the `known` ways is reused."""
    ways: list[Way] = []
    for seen in observations:
        earlier = [*known, *ways]
        same = next((way for way in earlier if _same_answers(way.seen, seen)), None)
        if same and same.seen.replies == seen.replies and _has_zero(same.seen) == _has_zero(seen):
            ways.append(replace(same, seen=seen))
        else:
            ways.append(_way(seen, same.graded if same else _graded(seen, context, earlier)))
    return ways


def choose_way(ways: Sequence[Way], context: Context) -> WayChoice:
    best = min(ways, key=_rank)
    if best.graded.follows == "neither":
        nearest = min(ways, key=_distance)
        is_wrong = context.is_pinned or _is_surely_wrong(nearest, ways, context)
        return Chosen(nearest) if is_wrong else NoFit(nearest)
    if any(error.unconvertible for error in map(error_in, best.seen.failures) if error):
        return NoFit(best)  # Some symbols have no value of the type that it declares.
    if context.source.is_found:
        is_explained = _is_explained_without_repeats(best) or _is_surely_wrong(best, ways, context)
        if best.only_compares or not is_explained:
            return NoFit(best)
    return (
        _which_reading(best)
        or _which_order(best, ways, context)
        or _which_symbols(best, ways, context)
        or Chosen(best)
    )


def _same_answers(one: ProbeReplies, other: ProbeReplies) -> bool:
    return one.probes is other.probes and one.values == other.values


def _graded(seen: ProbeReplies, context: Context, earlier: Sequence[Way]) -> Graded:
    # With its game's own symbols, a function that mostly raises is wrong and not called wrongly.
    if not (seen.is_understood or (context.known_alphabets and seen.has_enough_answers)):
        return Graded(context.given.reading, "neither")
    # With other symbols, a function mostly writes its results as before.
    for way in earlier:
        if way.reading and way.is_suitable:
            graded = grade(way.reading, seen.plain, seen.convention.either_order)
            if graded.follows == "rule" or seen.convention.request == way.convention.request:
                return graded
    return best_reading(seen, context)


def _has_zero(seen: ProbeReplies) -> bool:
    return seen.alphabet.names[0] in (0, "0")


def _way(seen: ProbeReplies, graded: Graded) -> Way:
    if graded.follows == "neither" or not graded.reading:
        return Way(seen, graded)
    if not _may_be_miscalled(seen, graded.reading):
        return Way(seen, graded, may_be_miscalled=False, explains_repeats=True)
    with_repeats = grade(graded.reading, seen.random, seen.convention.either_order)
    return Way(seen, graded, explains_repeats=with_repeats.follows != "neither")


def _may_be_miscalled(seen: ProbeReplies, reading: Reading) -> bool:
    """The symbol 0 or the type of the codes may cause many wrong answers, but not a rare one."""
    wrong = wrong_rows(reading, seen.random)
    troubled = [*wrong, *seen.failures]
    if troubled and _has_zero(seen) and all(0 in (*row.secret, *row.guess) for row in troubled):
        return True
    return len(wrong) + sum(map(_is_type_error, seen.failures)) > _RARE_SLIPS


def _is_type_error(failure: AnsweredPair) -> bool:
    return bool((error := error_in(failure)) and error.kind == "wrong-type")


def _rank(way: Way) -> tuple[bool, ...]:
    """Smaller is better. Among equals, the first that was tried is taken."""
    alphabet = way.seen.alphabet
    # Stated integers are joined into a text only as a last resort, which would hide zero-is-falsy.
    joins_integers = alphabet.form != "list" and isinstance(alphabet.names[0], int)
    return (
        way.graded.follows == "neither",
        joins_integers,
        way.convention.reads_only_counts,  # Marks that are out of place must not pass as pegs.
        way.graded.follows == "fault",
        way.graded.doubt is not None,
        way.may_be_miscalled,
        not way.explains_repeats,
    )


def _distance(way: Way) -> tuple[int, int]:
    plain = way.seen.plain
    return len(wrong_rows(way.reading, plain)) - len(plain), -len(plain)


def _is_surely_wrong(way: Way, ways: Sequence[Way], context: Context) -> bool:
    """Whether a scorer that no fault explains is wrong itself, and not just called wrongly."""
    alike = {each.seen.alphabet.names for each in ways if _same_answers(each.seen, way.seen)}
    has_its_symbols = bool(context.known_alphabets) or len(alike) > 1
    has_its_length = way.has_right_blacks or "length" in context.stated
    return (
        way.graded.supports_blame
        and way.looks_like_a_scorer
        and has_its_symbols
        and has_its_length
        and context.source.is_last_try
        and not way.seen.keeps_state
    )


def _is_explained_without_repeats(way: Way) -> bool:
    """If not, a scorer that pegcheck found may just be called wrongly, or on the wrong board."""
    seen = way.seen
    rows = [row for row in seen.ordinary if not row.has_repeats] or seen.plain
    failures = [row for row in seen.failures if not row.has_repeats and row.reply != b"null"]
    if not way.reading or any(row.secret != row.guess for row in failures):
        return False
    return grade(way.reading, rows, seen.convention.either_order).follows != "neither"


def _which_reading(way: Way) -> Ambiguous[Way] | None:
    if not (doubt := way.graded.doubt):
        return None
    return Ambiguous(tuple(map(way.read_as, meanings(doubt))), doubt.question)


def _which_order(best: Way, ways: Sequence[Way], context: Context) -> Ambiguous[Way] | None:
    """If only one code may repeat, a wrong scorer can be right with its arguments swapped."""
    reading = best.reading
    if context.profile.repeats in ("both", "none") or best.graded.follows != "rule":
        return None
    if not reading or isinstance(reading.result, Marks) or not best.convention.either_order:
        return None
    orders = [w for w in ways if w.seen.alphabet == best.seen.alphabet and w.seen.is_understood]
    wrong = [wrong_rows(reading, way.seen.ordinary) for way in orders]
    return Ambiguous(tuple(orders), "order") if any(wrong) and not all(wrong) else None


def _which_symbols(best: Way, ways: Sequence[Way], context: Context) -> Ambiguous[Way] | None:
    """A scorer that is wrong with some symbols passes only if its game does not use them."""
    if not best.reading or best.seen.wrong_under(best.reading, with_ends=False):
        return None
    own = (*context.source.alphabets, *context.own_alphabets)

    def is_own(way: Way) -> bool:
        return any(map(way.seen.alphabet.is_start_of, own))

    rivals = [
        way.read_as(best.reading)
        for way in ways
        if way.convention.request == best.convention.request
        and (is_own(way) or not is_own(best))
        and _is_partly_wrong(way.seen, best.reading)
    ]
    rivals.sort(key=lambda way: not is_own(way))
    return Ambiguous((rivals[0], best), "symbols") if rivals else None


def _is_partly_wrong(seen: ProbeReplies, reading: Reading) -> bool:
    """Symbols that it refuses, or with which it hardly ever works, cannot be those of its game."""
    troubled = seen.wrong_under(reading, with_ends=False)
    refused = [row for row in seen.failures if isinstance(row.reply, bytes)]
    wrong = sum(row not in refused for row in troubled)
    return seen.has_enough_answers and 0 < wrong < _HARDLY_WORKS * len(seen.replies)
