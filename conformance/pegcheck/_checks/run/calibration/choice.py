"""Chooses among the ways to call a function, from what was observed. It calls nothing."""

from collections.abc import Sequence
from dataclasses import replace

from pegcheck._checks.run.calibration.context import Context
from pegcheck._checks.run.calibration.ways import Way
from pegcheck._learning.fitting import meanings, wrong_rows
from pegcheck._learning.outcomes import Ambiguous, Chosen, NoFit

_HARDLY_WORKS = 2 / 3  # A symbol that is mishandled spoils fewer of the probes than this.


def choose_way(ways: Sequence[Way], context: Context) -> Chosen[Way] | Ambiguous[Way] | NoFit[Way]:
    best = min(ways, key=_rank)
    if best.follows == "neither":
        nearest = min(ways, key=_distance)
        is_wrong = context.is_pinned or _is_surely_wrong(nearest, ways, context)
        return Chosen(nearest) if is_wrong else NoFit(nearest)
    if any(error.unconvertible for error in best.seen.errors):
        return NoFit(best)  # Some symbols have no value of the type that it declares.
    if context.source.is_found:
        is_explained = _is_explained_without_repeats(best) or _is_surely_wrong(best, ways, context)
        if best.only_compares or not is_explained:
            return NoFit(best)
    if best.doubt:
        options = tuple(replace(best, reading=reading) for reading in meanings(best.doubt))
        return Ambiguous(options, best.doubt.question)
    return _which_order(best, ways, context) or _which_symbols(best, ways, context) or Chosen(best)


def _rank(way: Way) -> tuple[bool, ...]:
    """Smaller is better. Among equals, the first that was tried is taken."""
    alphabet = way.seen.alphabet
    # Stated integers are joined into a text only as a last resort, which would hide zero-is-falsy.
    joins_integers = alphabet.form != "list" and isinstance(alphabet.names[0], int)
    return (
        way.follows == "neither",
        joins_integers,
        way.convention.reads_only_counts,  # Marks that are out of place must not pass as pegs.
        way.follows == "fault",
        way.doubt is not None,
        way.may_be_miscalled,
        way.may_be_miscalled and not way.explains(way.seen.random),
    )


def _distance(way: Way) -> tuple[int, int]:
    plain = way.seen.plain
    return len(wrong_rows(way.reading, plain)) - len(plain), -len(plain)


def _is_surely_wrong(way: Way, ways: Sequence[Way], context: Context) -> bool:
    """Whether a scorer that no fault explains is wrong itself, and not just called wrongly."""
    alike = {each.seen.alphabet.names for each in ways if each.seen.has_same_answers(way.seen)}
    has_its_symbols = bool(context.known_alphabets) or len(alike) > 1
    has_its_length = way.has_right_blacks or "length" in context.stated
    is_called_rightly = has_its_symbols and has_its_length and context.source.is_last_try
    signature = context.signature
    takes_only_codes = signature.name.isidentifier() and len(signature.parameters) == 2
    is_plain_wordle = context.source.is_wordle and takes_only_codes and not way.seen.failures
    is_clear = way.supports_blame or (is_plain_wordle and way.only_misses_letters)
    is_read_rightly = is_clear and way.looks_like_a_scorer and not way.seen.keeps_state
    return is_called_rightly and is_read_rightly


def _is_explained_without_repeats(way: Way) -> bool:
    """If not, a scorer that pegcheck found may just be called wrongly, or on the wrong board."""
    rows = [row for row in way.seen.ordinary if not row.has_repeats] or way.seen.plain
    failures = [row for row in way.seen.failures if not row.has_repeats and row.reply != b"null"]
    return all(row.secret == row.guess for row in failures) and way.explains(rows)


def _which_order(best: Way, ways: Sequence[Way], context: Context) -> Ambiguous[Way] | None:
    """If only one code may repeat, a wrong scorer can be right with its arguments swapped."""
    is_open = best.convention.either_order and best.convention.reads_only_counts
    if not is_open or context.profile.repeats in ("both", "none") or best.follows != "rule":
        return None
    orders = [w for w in ways if w.seen.alphabet == best.seen.alphabet and w.seen.is_understood]
    wrong = [wrong_rows(best.reading, way.seen.ordinary) for way in orders]
    return Ambiguous(tuple(orders), "order") if any(wrong) and not all(wrong) else None


def _which_symbols(best: Way, ways: Sequence[Way], context: Context) -> Ambiguous[Way] | None:
    """A scorer that is wrong with some symbols passes only if its game does not use them."""
    if best.seen.wrong_under(best.reading, with_ends=False):
        return None
    alike = [way for way in ways if way.convention.request == best.convention.request]
    own = [way for way in alike if context.is_own(way.seen.alphabet)]
    others = own if context.is_own(best.seen.alphabet) else [*own, *alike]
    rivals = (replace(way, reading=best.reading) for way in others)
    rival = next(filter(_is_partly_wrong, rivals), None)
    return Ambiguous((rival, best), "symbols") if rival else None


def _is_partly_wrong(way: Way) -> bool:
    """Symbols that it refuses, or with which it hardly ever works, cannot be those of its game."""
    troubled = way.seen.wrong_under(way.reading, with_ends=False)
    wrong = sum(not isinstance(row.reply, bytes) for row in troubled)
    return way.seen.has_enough_answers and 0 < wrong < _HARDLY_WORKS * len(way.seen.replies)
