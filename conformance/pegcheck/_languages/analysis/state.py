"""What a scorer expects in its fields and globals before a call, and what it leaves there."""

from functools import cached_property
from typing import TYPE_CHECKING

from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.outline import (
    ITEM,
    Assign,
    Call,
    Constant,
    Function,
    Member,
    Name,
    Operation,
    root_of,
    variable_of,
    walk,
)
from pegcheck._languages.analysis.scorers import ScorerFunctions
from pegcheck._languages.analysis.trace import Change, Place, Trace, trace_of
from pegcheck._languages.analysis.values import Evaluator
from pegcheck._notation.words import source as words

if TYPE_CHECKING:
    from pegcheck._languages.analysis.entries import EntryWriter

_LONGEST_VALUE = 200
_MOST_RESULTS = 3
_MAKE_LISTS = library.KEEPS | {"new", "fill", "range", "set", "dict", "map", "from"}


class StartingState:
    def __init__(self, scorer: ScorerFunctions, writer: "EntryWriter") -> None:
        self._scorer, self._writer, self._function = scorer, writer, scorer.first.function
        self._changed = {p: c for part in scorer.parts[::-1] for p, c in part.trace.changed.items()}

    @cached_property
    def constructor(self) -> Function | None:
        named = self._scorer.codebase.named(self._scorer.owner.rpartition(":")[2])
        own = [f for f in named if f.kind == "constructor" and f.file == self._function.file]
        return min(own, key=lambda each: len(each.parameters), default=None)

    @cached_property
    def _made(self) -> Trace:
        return trace_of(self.constructor, self._scorer.codebase) if self.constructor else Trace()

    @property
    def _stored_parameters(self) -> list[str]:
        stored = self._made.stored.get(self._scorer.first.secret.whole, ())
        given = {place.root for place in stored if place.is_parameter and not place.fields}
        return [
            each.name
            for each in (self.constructor.parameters if self.constructor else ())
            if each.name in given and not (words.is_length(each.name) or words.is_number(each.name))
            if words.is_secret(each.name) or not (each.default or words.is_alphabet(each.name))
        ]

    @property
    def constructor_stores_secret(self) -> bool:
        return bool(self._stored_parameters) and self._scorer.first.secret.members == (ITEM,)

    @property
    def constructor_takes(self) -> str:
        """The parameter of the constructor that is given the secret, if there is one."""
        parameters = self.constructor.parameters if self.constructor else ()
        named = [p.name for p in parameters if not p.default and words.is_secret(p.name)]
        named = [name for name in named if not words.is_length(name)]
        return next(iter([*self._stored_parameters, *named]), "")

    def values(self, is_blank: bool) -> dict[Place, str]:
        """What to set besides the codes, as it would be at the start of a game."""
        found = {place: self._value(place, is_blank) for place in self._scorer.needed}
        for place, change in self._changed.items():
            if place.fields and place.whole in self._scorer.written and ITEM not in place.members:
                found[place] = self._empty(change) if self._is_output(place) else ""
        return {place: value for place, value in found.items() if value}

    def _value(self, place: Place, is_blank: bool) -> str:
        writer, name = self._writer, place.name
        if place.members:  # The length, in an object of its settings.
            return writer.LENGTH if writer.sets_whole(place, is_blank) and is_blank else ""
        if (
            words.is_copy(name)
            and not words.is_many(name)
            and (words.is_secret(name) or words.is_guess(name))
        ):
            return writer.COPY.format("secret" if words.is_secret(name) else "guess")
        is_new = place.scope == "field" and self._function.needs_object
        is_declared = any(
            not each.function.name for each in self._scorer.codebase.definitions(name)
        )
        if is_new and not is_blank and (is_declared or place in self._made.changed):
            return ""
        first, change = self.first_value(place), self._changed.get(place)
        if change:  # Counts and lists that outlive a call start afresh.
            return first or self._empty(change)
        is_length = words.is_length(name) or name in map(variable_of, self._scorer.bounds)
        codebase = self._scorer.codebase
        early = (e for e in codebase.definitions(name) if is_new or not e.function.name)
        values = (Evaluator(codebase, each.function).value(each.value) for each in early)
        known = next((v for v in values if v is not None), None) if is_declared or is_new else None
        if is_length and place not in self._scorer.written and not (known and not is_new):
            return first if isinstance(known, int) and known and first else writer.LENGTH
        if is_new:
            return first or writer.unset(place)
        nodes = self._function.nodes
        if known is None and any(
            isinstance(n, Member) and variable_of(n.index) == name for n in nodes
        ):
            return writer.unset(place)
        # Marks that it does not give must not be left from the last call.
        return first if place in self._scorer.written and first not in ("[]", "{}") else ""

    def _empty(self, change: Change) -> str:
        return {"count": "0", "append": self._writer.EMPTY_LIST}.get(change, "")

    def first_value(self, place: Place) -> str:
        """What the file first assigns to a variable, if that needs nothing but constants."""
        functions = self._scorer.codebase.outlines[self._function.file].functions
        own = [each for each in functions if each.owner in ("", self._scorer.owner)]
        for function in sorted(own, key=lambda f: (f.kind != "constructor", bool(f.name))):
            for each in function.assignments:
                is_it = isinstance(each.target, Name) and each.target.name == place.root
                if is_it and not each.operator and self._is_constant(each, function):
                    return " ".join(each.source.split())
        return ""

    def _is_constant(self, assignment: Assign, function: Function) -> bool:
        for node in walk(assignment.value):
            if isinstance(node, Name) and not (node.name[:1].isupper() or node.name[:1] == "<"):
                return False
            if isinstance(node, Call) and self._scorer.codebase.callee(node, function):
                return False
            if isinstance(node, Call) and not (node.name in _MAKE_LISTS or node.name[:1].isupper()):
                return False
        source = assignment.source
        return 0 < len(source) < _LONGEST_VALUE and self._writer.can_repeat(source)

    @cached_property
    def outputs(self) -> list[Place]:
        """Where it may leave its result. For a row of tiles, that is the guess itself."""
        found: dict[Place, Place] = {}
        for place in filter(self._is_output, self._changed):
            found.setdefault(place.whole, place)
        return list(found.values())

    def _is_output(self, place: Place) -> bool:
        first = self._scorer.first
        if place.whole == first.guess.whole:
            return place.members[-1:] != (ITEM,) and ITEM in place.members
        is_code = place.whole == first.secret.whole or words.is_copy(place.name)
        is_page = "style" in place.fields
        return not (
            is_code or is_page or words.is_keyboard(place.name) or place.scope == "function"
        )

    def results(self) -> list[list[Place]]:
        """The likeliest first. An empty list stands for what it returns or prints."""
        changes = {place: self._changed[place] for place in self.outputs}
        counts = [p for p, c in changes.items() if c != "append" and ITEM not in p.members]
        named = [place for place in counts if words.count_role(place.name)]
        counters = [place for place in counts if changes[place] == "count"]
        by_name, by_use = (places if len(places) == 2 else [] for places in (named, counters))
        lists = [[p] for p in changes if p not in counts or words.is_result(p.name)]
        tiles = self._scorer.first.guess.whole
        lists.sort(key=lambda one: (one[0].whole != tiles, not words.is_result(one[0].name)))
        returns = all(part.gives not in ("nothing", "truth") for part in self._scorer.parts)
        own = [] if returns else self._writer.local_results()
        found = [
            places
            for places in (by_name, own, *lists[:1], [] if by_name else by_use, *lists[1:])
            if places
        ][:_MOST_RESULTS]
        prints = any(part.trace.library_calls & library.PRINTS for part in self._scorer.parts)
        return [[], *found] if returns or not found else [*found, []] if prints else found


def local_results(function: Function) -> list[str]:
    """Two counters that it only counts and passes on, or else a list that it fills with marks."""
    counters, lists, computed_with = dict[str, None](), dict[str, None](), set()
    for node in function.nodes:
        match node:
            case Assign(Name(name, "local"), Constant(1), "+"):
                counters[name] = None
            case Assign(Member(Name(name, "local"), "[]"), Constant(str())):
                lists[name] = None
            case Call("push", [_], Name(name, "local")):
                lists[name] = None
            case Operation("-", left) | Member(_, "[]", left) if root_of(left):
                # As in `show(black, total - black)`, where the counter is not what the player sees.
                stored = (a for a in function.assignments if a.value is node)
                if all(variable_of(each.target) != variable_of(left) for each in stored):
                    computed_with.add(variable_of(left))
    found = [name for name in counters if name not in computed_with]
    marks = [name for name in lists if words.is_result(name) or words.is_alphabet(name)]
    return found if len(found) == 2 else marks[:1]
