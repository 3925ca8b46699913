"""What a scorer expects in its fields and globals."""

from typing import TYPE_CHECKING

from pegcheck._languages import words
from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.outline import ITEM, Assign, Call, Name, walk
from pegcheck._languages.analysis.results import is_output
from pegcheck._languages.analysis.scorers import ScorerSource
from pegcheck._languages.analysis.trace import Change, Place, Trace, trace_of
from pegcheck._languages.analysis.values import value_of

if TYPE_CHECKING:
    from pegcheck._languages.analysis.entries import EntryWriter

_LONGEST_VALUE = 200
_MAKE_LISTS = library.KEEPS | {"new", "fill", "range", "set", "dict", "map", "from"}


class Constructor:
    """That of a scorer's class with the fewest parameters. It need not have one."""

    def __init__(self, scorer: ScorerSource) -> None:
        function, secret = scorer.function, scorer.first.secret
        named = function.codebase.named(function.owner.rpartition(":")[2])
        own = [each for each in named if each.kind == "constructor" and each.file == function.file]
        self.function = min(own, key=lambda each: len(each.parameters), default=None)
        self.trace = trace_of(self.function) if self.function else Trace()
        self.parameters = self.function.parameters if self.function else ()
        sources = self.trace.stored.get(secret.whole, ())
        kept = {place.root for place in sources if place.is_parameter and not place.fields}
        codes = [each for each in self.parameters if not words.is_length(each.name)]
        storing = [
            each.name
            for each in codes
            if each.name in kept and not words.is_number(each.name)
            if words.is_secret(each.name) or not (each.default or words.is_alphabet(each.name))
        ]
        secrets = [each.name for each in codes if words.is_secret(each.name) and not each.default]
        self.secret_parameter = next(iter(storing + secrets), "")
        self.stores_secret = bool(storing) and secret.members == (ITEM,)


class StartingState:
    """The values are in the writer's language. An empty one leaves a variable as it is."""

    def __init__(self, writer: "EntryWriter") -> None:
        self._writer, self._scorer, self._function = writer, writer.scorer, writer.function

    def values(self, is_blank: bool) -> dict[Place, str]:
        """What to set besides the codes, as it would be at the start of a game."""
        scorer = self._scorer
        found = {place: self._value(place, is_blank) for place in scorer.needed}
        for place, change in scorer.changed.items():
            if place.fields and place.whole in scorer.written and ITEM not in place.members:
                found[place] = self.empty(change) if is_output(place, scorer) else ""
        return {place: value for place, value in found.items() if value}

    def empty(self, change: Change) -> str:
        return {"count": "0", "append": self._writer.EMPTY_LIST}.get(change, "")

    def _value(self, place: Place, is_blank: bool) -> str:
        writer, scorer, name = self._writer, self._scorer, place.name
        if place.members:  # The length, in an object of its settings.
            return writer.LENGTH if is_blank and writer.sets_whole(place, is_blank) else ""
        code = "secret" if words.is_secret(name) else "guess" if words.is_guess(name) else ""
        if code and words.is_copy(name) and not words.is_many(name):
            return writer.COPY.format(code)
        is_new = place.scope == "field" and self._function.needs_object
        definitions = self._function.codebase.definitions(name)
        declared = [each for each in definitions if not each.function.name]
        if is_new and not is_blank and (declared or place in writer.constructor.trace.changed):
            return ""
        first, is_written = self._first_value(place), place in scorer.written
        if change := scorer.changed.get(place):  # Counts and lists start afresh.
            return first or self.empty(change)
        values = (value_of(each.value) for each in (definitions if is_new else declared))
        known = next((each for each in values if each is not None), None)
        if scorer.is_length(name) and not is_written and (is_new or not known):
            return first if isinstance(known, int) and known and first else writer.LENGTH
        if is_new:
            return first or writer.unset(place)
        if known is None and name in self._function.indexes:
            return writer.unset(place)
        # Marks that it does not give must not be left from the last call.
        return first if is_written and first not in ("[]", "{}") else ""

    def _first_value(self, place: Place) -> str:
        """What the file first assigns to a variable, if that needs nothing but constants."""
        own = [f for f in self._function.outline.functions if f.owner in ("", self._function.owner)]
        own.sort(key=lambda function: (function.kind != "constructor", bool(function.name)))
        for each in (assignment for function in own for assignment in function.assignments):
            is_it = isinstance(each.target, Name) and each.target.name == place.root
            if is_it and not each.operator and self._is_constant(each):
                return " ".join(each.source.split())
        return ""

    def _is_constant(self, assignment: Assign) -> bool:
        for node in walk(assignment.value):
            match node:
                case Name(name) if not (name[:1].isupper() or name[:1] == "<"):
                    return False
                case Call(name) if node.callee or not (name in _MAKE_LISTS or name[:1].isupper()):
                    return False
        source = assignment.source
        return 0 < len(source) < _LONGEST_VALUE and self._writer.can_repeat(source)
