"""Writes the entries that may call a scorer. Each language's subclass has its own spellings."""

import json
from collections.abc import Iterator, Sequence
from typing import ClassVar

from pegcheck._languages.analysis import game
from pegcheck._languages.analysis.candidate import Entries
from pegcheck._languages.analysis.comparers import Comparer
from pegcheck._languages.analysis.outline import ITEM, OutlineParameter, bare, variable_of
from pegcheck._languages.analysis.scorers import ScorerFunctions
from pegcheck._languages.analysis.state import StartingState
from pegcheck._languages.analysis.trace import Place, trace_of
from pegcheck._notation.words import source as words

Leaves = dict[tuple[str, ...], str]  # What a value must hold, by the members that lead there.


class EntryWriter:
    """The texts in capitals are templates for `str.format`."""

    NEW: ClassVar[str]  # An object, from its class and the arguments.
    BLANK: ClassVar[str]  # An object whose constructor is not run.
    LOCAL: ClassVar[str] = "{} = {}"
    OBJECT: ClassVar[str] = "g"
    LENGTH: ClassVar[str] = "secret.length"
    COPY: ClassVar[str]
    JOINED: ClassVar[str] = ""  # A code as a text.
    ROWS: ClassVar[str]  # A board with that value in each row.
    EACH: ClassVar[str]  # A list with the first value for each `peg` of the code.
    EACH_POSITION: ClassVar[str] = ""  # The same for the guess, with the peg's position in `i`.
    GIVING: ClassVar[str] = ""  # A function that returns the value.
    NOTHING: ClassVar[str] = "null"
    EMPTY_LIST: ClassVar[str] = "[]"
    KEYWORD: ClassVar[str] = "{1}"  # An argument after one that was left out.

    def __init__(self, scorer: ScorerFunctions) -> None:
        self.scorer, self.function = scorer, scorer.first.function
        self.state = StartingState(scorer, self)
        self.codes = {"secret": "secret", "guess": "guess"}
        self._results: Sequence[Place] = ()  # Those of the entry that is being written.

    @classmethod
    def entries_of(cls, scorer: ScorerFunctions) -> Iterator[Entries]:
        return cls(scorer)._entries()

    def _entries(self) -> Iterator[Entries]:
        """The plainest comes first."""
        plain = self.plain() if self._needs_only_codes() else ""
        objects = list(self._objects())[: 1 if plain else None]
        for codes in self._spellings():
            self.codes = codes
            for make, is_blank in objects:
                for results in self.state.results():
                    entry, twice = (self._entry(make, is_blank, results, t) for t in (False, True))
                    yield Entries(
                        plain if plain and not results else entry, twice, self.typed(entry)
                    )
                    plain = ""

    def plain(self) -> str:
        """Its name, if that is enough to call it."""
        return "" if self.function.needs_object else self.function.title

    def record(self, members: dict[str, str]) -> str:
        """An object that the scorer can read these members from."""
        return "{" + ", ".join(f"{bare(name)}: {value}" for name, value in members.items()) + "}"

    def result(self, members: dict[str, str]) -> str:
        """The counts keep the user's own names, which are what tells black from white."""
        return "{" + ", ".join(f"{json.dumps(k)}: {value}" for k, value in members.items()) + "}"

    def variable(self, place: Place, subject: str) -> str:
        path = [subject, place.root] if place.scope == "field" else [place.root]
        steps = (f"[{name}]" if name[:1] == '"' else f".{name}" for name in place.fields)
        return ".".join(filter(None, path)) + "".join(steps)

    def assignment(self, place: Place, subject: str, value: str) -> str:
        value = self.GIVING.format(value) if place.scope == "function" else value
        return f"{self.variable(place, subject)} = {value}"

    def sets_whole(self, place: Place, is_blank: bool) -> bool:
        """Whether to make the objects between a variable and its code, which may not be there."""
        return is_blank and place.scope == "field"

    def finished(self, make: str, statements: Sequence[str]) -> str:
        """The statements speak of the object that `make` makes as OBJECT."""
        text, prefix = "; ".join(statements), f"{self.OBJECT}."
        if make and len(statements) == 1 and text.startswith(prefix) and prefix not in text[1:]:
            return make + text.removeprefix(self.OBJECT)
        return f"{self.LOCAL.format(self.OBJECT, make)}; {text}" if make else text

    def filler(self, parameter: OutlineParameter) -> str:
        """An argument that is no code, or nothing to leave it at its default."""
        if words.is_length(parameter.name) or parameter.name in map(
            variable_of, self.scorer.bounds
        ):
            return self.LENGTH
        if parameter.default:
            return ""
        if words.is_guess(parameter.name) and f"{parameter.name}[" in self.function.text:
            return self.codes["guess"]  # It takes the guess in two forms.
        return "10" if words.is_number(parameter.name) else "0"

    def typed(self, entry: str) -> str:
        return ""

    def unset(self, place: Place) -> str:
        """A value for a variable that loading gives none, such as the number of the row."""
        return "0" if f"{place.root}]" in self.function.text else ""

    def can_repeat(self, source: str) -> bool:
        """Whether a value that is written so in the source can stand on one line of an entry."""
        return not any(sign in source for sign in ("//", "#", " as ", "<", "/*"))

    def local_results(self) -> list[Place]:
        """The variables of its own that an entry can read after the call."""
        return []

    def holder(self, leaves: Leaves) -> str:
        if () in leaves:
            return leaves[()]
        groups: dict[str, Leaves] = {}
        for (first, *rest), leaf in leaves.items():
            groups.setdefault(first, {})[tuple(rest)] = leaf
        if not (pegs := groups.get(ITEM)):
            return self.record({name: self.holder(group) for name, group in groups.items()})
        if any(ITEM in path for path in pegs):
            return self.ROWS.format(self.holder({p: v for p, v in pegs.items() if ITEM in p}))
        code = next((leaf for leaf in pegs.values() if leaf in self.codes.values()), "guess")
        if pegs.get(()) == code:
            return code
        peg = self.holder({path: "peg" if leaf == code else leaf for path, leaf in pegs.items()})
        return self.EACH.format(peg, code)

    def argument(self, parameter: OutlineParameter, leaves: Leaves, before: list[str]) -> str:
        """One that holds a code or takes the result. `before` takes the statements that make it."""
        place = Place(parameter.name, "parameter")
        if all(each._replace(members=()) != place for each in self.state.outputs):
            return self.holder(leaves)
        before.append(self.LOCAL.format(f"{parameter.name}Value", self.holder(leaves)))
        return f"{parameter.name}Value"

    def call(self, subject: str, part: Comparer, arguments: str) -> str:
        name = f"{subject}.{part.function.name}" if subject else part.function.name
        return name if part.function.kind == "property" else f"{name}({arguments})"

    def _needs_only_codes(self) -> bool:
        first, parameters = self.scorer.first, self.function.parameters
        codes = {
            Place(p.name, "parameter", (ITEM,))
            for p in parameters[:2]
            if p.passed != "in an object"
        }
        is_direct = codes == {first.secret, first.guess} and all(p.default for p in parameters[2:])
        is_misnamed = words.is_guess(first.secret.name) and words.is_secret(first.guess.name)
        has_own_order = is_misnamed or game.swapped_names(self.function, self.scorer.codebase)
        is_alone = len(self.scorer.parts) == 1 and not self.state.values(is_blank=True)
        return is_direct and is_alone and not has_own_order

    def _spellings(self) -> Iterator[dict[str, str]]:
        """A function may split a typed guess, and hold the secret as a list."""
        first, plain = self.scorer.first, {"secret": "secret", "guess": "guess"}
        yield plain
        places = {"secret": first.secret, "guess": first.guess}
        texts = [code for code, place in places.items() if place.whole in first.trace.texts]
        if len(texts) == 1 and self.JOINED:
            yield plain | {texts[0]: self.JOINED.format(texts[0])}

    def _objects(self) -> Iterator[tuple[str, bool]]:
        """Each way to make its object. A constructor may need a player, or start the game."""
        if not self.function.needs_object:
            yield "", True
            return
        constructor = self.state.constructor
        parameters = constructor.parameters if constructor else ()
        taking = self.state.constructor_takes
        given = {each.name: self.codes["secret"] for each in parameters if each.name == taking}
        made = self.NEW.format(self.scorer.owner, self._arguments(parameters, given))
        ways = [(made, False), (self.blank(), True)]
        asks = constructor and trace_of(constructor, self.scorer.codebase).asks
        yield from ways[1:] if asks else self.in_order(ways)

    def blank(self) -> str:
        return self.BLANK.format(self.scorer.owner)

    def in_order(self, ways: list[tuple[str, bool]]) -> list[tuple[str, bool]]:
        return ways

    def _entry(self, make: str, is_blank: bool, results: Sequence[Place], twice: bool) -> str:
        subject, codes = self.OBJECT if make else self.scorer.owner, self.codes
        statements, self._results = list[str](), results
        if twice:
            self.codes = codes | {"guess": self.COPY.format(codes["guess"])}
            statements += self._settings(subject, is_blank)
            statements += self._calls(subject, statements).values()
            self.codes = codes
        statements += self._settings(subject, is_blank, keeps_secret=twice)
        named = self._calls(subject, statements)
        if results:
            statements += named.values()
            named = {place.name: self._output(place, subject) for place in results}
        elif labels := game.swapped_names(self.function, self.scorer.codebase):
            statements.append(self.LOCAL.format("counts_", *named.values()))
            named = {label: f"counts_[{index}]" for index, label in enumerate(labels)}
        elif (total := self.scorer.total) and len(named) == 2:
            matches = named.pop(total.function.name)
            named = {"black": (black := named.popitem()[1]), "white": f"{matches} - {black}"}
        last = self.result(named) if len(named) > 1 else next(iter(named.values()))
        return self.finished(make, [*statements, last])

    def _output(self, place: Place, subject: str) -> str:
        if place.is_parameter:
            place = place._replace(root=f"{place.root}Value")
        return self.variable(place, subject) + "[0]" * place.is_in_rows

    def _settings(self, subject: str, is_blank: bool, keeps_secret: bool = False) -> list[str]:
        """The statements that give the fields and globals their values."""
        settings: dict[Place, Leaves] = {}
        secret = self.scorer.first.secret
        is_given = keeps_secret or (not is_blank and self.state.constructor_stores_secret)
        for place, leaf in self._leaves(self.scorer.parts).items():
            if not place.is_parameter and not (is_given and place.whole == secret.whole):
                is_whole = self.sets_whole(place, is_blank) and not keeps_secret
                variable = place._replace(members=() if is_whole else place.fields)
                settings.setdefault(variable, {})[place.members[len(variable.members) :]] = leaf
        for place, value in self.state.values(is_blank).items():
            if keeps_secret and place in self.scorer.never_reset:
                continue
            if (root := place._replace(members=())) in settings:
                settings[root].setdefault(place.members, value)
            elif place.members and self.sets_whole(place, is_blank) and not keeps_secret:
                settings[root] = {place.members: value}
            else:
                settings[place] = {(): value}
        return [self.assignment(p, subject, self.holder(held)) for p, held in settings.items()]

    def _leaves(self, parts: Sequence[Comparer]) -> dict[Place, str]:
        """The codes, and room for what it writes beside them or into an argument."""
        leaves: dict[Place, str] = {}
        for part in parts:
            leaves |= {part.secret: self.codes["secret"], part.guess: self.codes["guess"]}
            for place, change in part.trace.changed.items():
                is_tile = place.whole == part.guess.whole and part.guess.members[-1:] != (ITEM,)
                is_board = place.is_in_rows and place.whole in (
                    each.whole for each in self._results
                )
                if is_tile or is_board or (place.is_parameter and place in self.state.outputs):
                    empty = {"append": self.EMPTY_LIST, "count": "0"}.get(change, self.NOTHING)
                    leaves.setdefault(place, empty)
        return leaves

    def _calls(self, subject: str, before: list[str]) -> dict[str, str]:
        calls: dict[str, str] = {}
        for part in self.scorer.parts:
            given, leaves = {}, self._leaves([part])
            for each in part.function.parameters:
                held = {
                    p.members: v for p, v in leaves.items() if p[:2] == (each.name, "parameter")
                }
                if held:
                    given[each.name] = self.argument(each, held, before)
                elif calls and words.count_role(each.name) == "black":  # The whites may be told.
                    given[each.name] = next(iter(calls.values()))
            if is_of_one_peg := part.position and self.EACH_POSITION:
                given[part.position] = "i"
                given |= {} if part.guess.members else {part.guess.root: "peg"}
            call = self.call(subject, part, self._arguments(part.function.parameters, given))
            calls[part.function.name] = self.EACH_POSITION.format(call) if is_of_one_peg else call
        return calls

    def _arguments(self, parameters: Sequence[OutlineParameter], given: dict[str, str]) -> str:
        values = [(each, given.get(each.name) or self.filler(each)) for each in parameters]
        written, members, has_gap = [], dict[str, str](), False
        for each, value in values:
            has_gap |= not value
            if each.passed == "in an object":
                members |= {each.name: value} if value else {}
            elif value and (has_gap or each.passed == "by keyword"):
                written.append(self.KEYWORD.format(each.name, value))
            elif value or self.KEYWORD == "{1}":
                written.append(value or "undefined")
        while written[-1:] == ["undefined"]:
            written.pop()
        return ", ".join([*written, self.record(members)] if members else written)
