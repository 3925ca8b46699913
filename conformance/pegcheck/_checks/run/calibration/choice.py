"""Chooses among the ways to call a function, from what was observed. It calls nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from pegcheck._checks.run.calibration.best_reading import Graded, best_reading, grade
from pegcheck._checks.run.calibration.context import Context
from pegcheck._checks.run.calibration.probing import Observation, error_in
from pegcheck._learning.blame import supports_blame
from pegcheck._learning.fitting import Fit, Row, is_near, wrong_rows
from pegcheck._learning.notations import is_named, labels
from pegcheck._learning.outcomes import Ambiguous, Chosen, NoFit
from pegcheck._notation.convention import Convention
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import Counts, Marks, Pegs
from pegcheck._notation.words import may_be_total, role
from pegcheck_oracle import feedback

_RARE_SLIPS = 2


@dataclass(frozen=True)
class Way:
    """A way to call the function, with the best reading of what it then gave."""

    seen: Observation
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
        if is_near(reading, rows):
            return True
        read = [(feedback(row.secret, row.guess), reading.read(row.reply)) for row in rows]
        if not all(found and found.black == right.black for right, found in read):
            return False
        return any(found and found.white for _, found in read)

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


Choice = Chosen[Way] | Ambiguous[Way] | NoFit[Way]


def read_all(
    observations: Iterable[Observation], context: Context, known: Sequence[Way] = ()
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


def choose(ways: Sequence[Way], context: Context) -> Choice:
    best = min(ways, key=_rank)
    if best.graded.follows == "neither":
        nearest = min(ways, key=_distance)
        return Chosen(nearest) if context.is_pinned else NoFit(nearest)
    if any(error.unconvertible for error in map(error_in, best.seen.failures) if error):
        return NoFit(best)  # Some symbols have no value of the type that it declares.
    if context.source.is_found:
        best = _in_secret_order_as_pegs(best)
        if best.only_compares or not _is_explained_without_repeats(best):
            return NoFit(best)
    return (
        _total_or_white(best, context)
        or _possible_misreading(best, context)
        or _which_order(best, ways, context)
        or _which_symbols(best, ways, context)
        or Chosen(best)
    )


def white_name(way: Way) -> str | None:
    """The name of its white count, if that count includes the blacks."""
    reading = way.reading
    if not reading or not isinstance(reading.result, Counts):
        return None
    if "white-includes-black" not in way.graded.faults:
        return None
    return labels(reading.result, reading.part(way.seen.plain[0].reply))[1]


def _same_answers(one: Observation, other: Observation) -> bool:
    return one.probes is other.probes and one.values == other.values


def _graded(seen: Observation, context: Context, earlier: Sequence[Way]) -> Graded:
    if not seen.is_understood:
        return Graded(context.given.reading, "neither")
    # With other symbols, a function mostly writes its results as before.
    for way in earlier:
        if way.reading and way.graded.follows == "rule":
            graded = grade(way.reading, seen.plain, seen.convention.either_order)
            if graded.follows == "rule" or way.is_suitable:
                return graded
    return best_reading(seen, context)


def _has_zero(seen: Observation) -> bool:
    return seen.alphabet.names[0] in (0, "0")


def _way(seen: Observation, graded: Graded) -> Way:
    if graded.follows == "neither" or not graded.reading:
        return Way(seen, graded)
    if not _may_be_miscalled(seen, graded.reading):
        return Way(seen, graded, may_be_miscalled=False, explains_repeats=True)
    with_repeats = grade(graded.reading, seen.random, seen.convention.either_order)
    return Way(seen, graded, explains_repeats=with_repeats.follows != "neither")


def _may_be_miscalled(seen: Observation, reading: Reading) -> bool:
    """The symbol 0 or the type of the codes may cause many wrong answers, but not a rare one."""
    wrong = wrong_rows(reading, seen.random)
    troubled = [*wrong, *seen.failures]
    if troubled and _has_zero(seen) and all(0 in (*row.secret, *row.guess) for row in troubled):
        return True
    return len(wrong) + sum(map(_is_type_error, seen.failures)) > _RARE_SLIPS


def _is_type_error(failure: Row) -> bool:
    return bool((error := error_in(failure)) and error.kind == "wrong-type")


def _rank(way: Way) -> tuple[bool, ...]:
    """Smaller is better. Among equals, the first that was tried is taken."""
    alphabet = way.seen.alphabet
    # Stated integers are joined into a text only as a last resort, which would hide zero-is-falsy.
    joins_integers = alphabet.form != "list" and isinstance(alphabet.names[0], int)
    return (
        way.graded.follows == "neither",
        joins_integers,
        way.graded.follows == "fault",
        way.may_be_miscalled,
        not way.explains_repeats,
    )


def _distance(way: Way) -> tuple[int, int]:
    plain = way.seen.plain
    return len(wrong_rows(way.reading, plain)) - len(plain), -len(plain)


def _in_secret_order_as_pegs(way: Way) -> Way:
    """A game may list its pegs by the secret's positions, unless their notation is for marks."""
    reading = way.reading
    if not reading or "positions-by-secret" not in way.graded.faults or way.is_named:
        return way
    if not isinstance(reading.part(way.seen.plain[0].reply), list | str):
        return way
    pegs = replace(reading, result=Pegs(*reading.result.words[:2]))
    return replace(way, graded=Graded(pegs, "rule"))


def _is_explained_without_repeats(way: Way) -> bool:
    """If not, a scorer that pegcheck found may just be called wrongly, or on the wrong board."""
    seen = way.seen
    rows = [row for row in seen.ordinary if not row.has_repeats] or seen.plain
    failures = [row for row in seen.failures if not row.has_repeats and row.reply != b"null"]
    if not way.reading or any(row.secret != row.guess for row in failures):
        return False
    return grade(way.reading, rows, seen.convention.either_order).follows != "neither"


def _total_or_white(way: Way, context: Context) -> Ambiguous[Way] | None:
    name, reading = white_name(way), way.reading
    if name is None or "result" in context.stated:
        return None
    if not reading or not isinstance(reading.result, Counts):
        return None
    # Whites seldom stand before the blacks, but a total often does.
    stands_first = reading.result.words == ("1", "0")
    if may_be_total(name) or (role(name) is None and (stands_first or context.source.is_found)):
        total = replace(reading, result=reading.result.as_total())
        return Ambiguous((way.read_as(total), way), "total")
    return None


def _possible_misreading(way: Way, context: Context) -> Ambiguous[Way] | None:
    if not context.source.is_found or way.graded.follows == "rule" or not way.reading:
        return None
    fit = Fit(way.reading, "result" in context.stated or way.is_named, False, way.graded.faults)
    return None if supports_blame(fit) else Ambiguous((way,), "meaning")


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
    """A scorer must not pass with our symbols if it is wrong with those of its own file."""
    if not best.is_suitable or not best.reading:
        return None
    constants = [tuple(names) for names in context.signature.constants]
    own = [names for names in context.own_alphabets if names in constants]
    for names in (*context.source.alphabets[:1], *own):
        if best.seen.alphabet.is_start_of(names):
            continue
        near = [
            way
            for way in ways
            if way.seen.alphabet.is_start_of(names)
            and way.seen.is_understood
            and is_near(best.reading, way.seen.ordinary)
        ]
        if near and all(wrong_rows(best.reading, way.seen.ordinary) for way in near):
            return Ambiguous((near[0].read_as(best.reading), best), "symbols")
    return None
