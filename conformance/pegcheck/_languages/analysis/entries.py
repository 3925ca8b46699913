"""Writes the entries that may call a scorer. Each language's subclass has its own spellings."""

import json
from collections.abc import Iterator, Sequence
from itertools import product
from typing import ClassVar

from pegcheck._languages import words
from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.candidate import Entries
from pegcheck._languages.analysis.comparers import Comparer
from pegcheck._languages.analysis.misuse import swapped_names
from pegcheck._languages.analysis.outline import ITEM, Function, OutlineParameter, bare
from pegcheck._languages.analysis.results import outputs_of, results_of
from pegcheck._languages.analysis.scorers import ScorerSource
from pegcheck._languages.analysis.second_guess import never_reset
from pegcheck._languages.analysis.state import Constructor, StartingState
from pegcheck._languages.analysis.trace import Place
from pegcheck._notation.words import secret_first

Leaves = dict[tuple[str, ...], str]  # What a value must hold, by the members that lead there.
Way = tuple[str, bool]  # What makes the scorer's object, and whether that skips its constructor.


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
    ALPHABET: ClassVar[str] = ""  # A list of the symbols of both codes.
    GIVING: ClassVar[str] = ""  # A function that returns the value.
    NOTHING: ClassVar[str] = "null"
    EMPTY_LIST: ClassVar[str] = "[]"
    KEYWORD: ClassVar[str] = "{1}"  # An argument after one that was left out.

    def __init__(self, scorer: ScorerSource) -> None:
        self.scorer, self.function, self.owner = scorer, scorer.function, scorer.function.owner
        self.constructor, self.state = Constructor(scorer), StartingState(self)
        self._outputs, self._never_reset = outputs_of(scorer), never_reset(scorer)
        self._labels = swapped_names(self.function)
        # How the entry that is being written spells the codes, and where it reads its result.
        self.secret, self.guess, self._results = "secret", "guess", list[Place]()

    def __iter__(self) -> Iterator[Entries]:
        """The plainest comes first."""
        if not self.GIVING and any(code.scope == "function" for code in self.scorer.first.codes):
            return
        plain = self.plain() if self._needs_only_codes() else ""
        objects = self._objects()[: 1 if plain else None]
        results = results_of(self.scorer, self.local_results())
        for codes, (make, is_blank), places in product(self._spellings(), objects, results):
            (self.secret, self.guess), self._results = codes, places
            entry, twice = (self._entry(make, is_blank, twice) for twice in (False, True))
            yield Entries(plain if plain and not places else entry, twice, self.typed(entry))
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
        name = parameter.name
        if self.scorer.is_length(name):
            return self.LENGTH
        if parameter.default:
            return ""
        if words.is_guess(name) and f"{name}[" in self.function.text:
            return self.guess  # It takes the guess in two forms.
        if words.is_number(name):
            return "10"
        return self.ALPHABET if self.ALPHABET and words.is_alphabet(name) else "0"

    def typed(self, entry: str) -> str:
        """The entry with a guess as a player types it, where that may differ from a literal."""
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
        code = next((leaf for leaf in pegs.values() if leaf in (self.secret, self.guess)), "guess")
        if pegs.get(()) == code:
            return code
        peg = self.holder({path: "peg" if leaf == code else leaf for path, leaf in pegs.items()})
        return self.EACH.format(peg, code)

    def argument(self, parameter: OutlineParameter, leaves: Leaves, before: list[str]) -> str:
        """One that holds a code or takes the result. `before` takes the statements that make it."""
        if not any(each.is_parameter and each.root == parameter.name for each in self._outputs):
            return self.holder(leaves)
        before.append(self.LOCAL.format(f"{parameter.name}Value", self.holder(leaves)))
        return f"{parameter.name}Value"

    def call(self, subject: str, function: Function, arguments: str) -> str:
        name = f"{subject}.{function.name}" if subject else function.name
        return name if function.kind == "property" else f"{name}({arguments})"

    def blank(self) -> str:
        return self.BLANK.format(self.owner)

    def in_order(self, made: Way, blank: Way) -> list[Way]:
        """A constructor that reads a list of words is too slow to run for every case."""
        if self.constructor.trace.library_calls & library.READS_FILES:
            unset = set(self.scorer.needed).difference(self.state.values(is_blank=True))
            return [blank, made] if any(each.scope == "field" for each in unset) else [blank]
        return [made, blank]

    def _needs_only_codes(self) -> bool:
        first, parameters = self.scorer.first, self.function.parameters
        names = [each.name for each in parameters[:2] if each.passed != "in an object"]
        is_direct = set(first.codes) == {Place(name, "parameter", (ITEM,)) for name in names}
        is_misnamed = words.is_guess(first.secret.name) and words.is_secret(first.guess.name)
        if first.order_known and first.is_played:  # The order must not be left to a guess.
            is_misnamed |= not secret_first([first.secret.name, first.guess.name])
        is_alone = len(self.scorer.parts) == 1 and not self.state.values(is_blank=True)
        needs_no_more = is_alone and all(each.default for each in parameters[2:])
        return is_direct and needs_no_more and not (is_misnamed or self._labels)

    def _spellings(self) -> Iterator[tuple[str, str]]:
        """A function may split a typed guess, and hold the secret as a list."""
        yield "secret", "guess"
        first, joined = self.scorer.first, self.JOINED.format
        is_secret_text, is_guess_text = (code.whole in first.trace.texts for code in first.codes)
        if self.JOINED and is_secret_text != is_guess_text:
            yield (joined("secret"), "guess") if is_secret_text else ("secret", joined("guess"))

    def _objects(self) -> list[Way]:
        """A constructor may need a player, or start the game."""
        if not self.function.needs_object:
            return [("", True)]
        constructor, blank = self.constructor, (self.blank(), True)
        given = {constructor.secret_parameter: "secret"}
        made = self.NEW.format(self.owner, self._arguments(constructor.parameters, given)), False
        return [blank] if constructor.trace.asks else self.in_order(made, blank)

    def _entry(self, make: str, is_blank: bool, twice: bool) -> str:
        subject, guess, statements = self.OBJECT if make else self.owner, self.guess, list[str]()
        if twice:
            self.guess = self.COPY.format(guess)
            statements += self._settings(subject, is_blank)
            statements += self._calls(subject, statements).values()
            self.guess = guess
        statements += self._settings(subject, is_blank, is_second=twice)
        named = self._calls(subject, statements)
        if self._results:
            statements += named.values()
            named = {place.name: self._output(place, subject) for place in self._results}
        elif self._labels:
            statements.append(self.LOCAL.format("counts_", *named.values()))
            named = {label: f"counts_[{index}]" for index, label in enumerate(self._labels)}
        elif (total := self.scorer.total) and len(named) == 2:
            matches, (black,) = named.pop(total.function.name), named.values()
            named = {"black": black, "white": f"{matches} - {black}"}
        last = self.result(named) if len(named) > 1 else next(iter(named.values()))
        return self.finished(make, [*statements, last])

    def _output(self, place: Place, subject: str) -> str:
        if place.is_parameter:
            place = place._replace(root=f"{place.root}Value")
        return self.variable(place, subject) + "[0]" * place.is_in_rows

    def _settings(self, subject: str, is_blank: bool, is_second: bool = False) -> list[str]:
        """The statements that give the fields and globals their values."""
        settings: dict[Place, Leaves] = {}
        secret = self.scorer.first.secret
        is_given = is_second or (not is_blank and self.constructor.stores_secret)
        for place, leaf in self._leaves(self.scorer.parts).items():
            if not place.is_parameter and not (is_given and place.whole == secret.whole):
                is_whole = self.sets_whole(place, is_blank) and not is_second
                variable = place._replace(members=() if is_whole else place.fields)
                settings.setdefault(variable, {})[place.members[len(variable.members) :]] = leaf
        for place, value in self.state.values(is_blank).items():
            if is_second and place in self._never_reset:
                continue
            if (root := place._replace(members=())) in settings:
                settings[root].setdefault(place.members, value)
            elif place.members and self.sets_whole(place, is_blank) and not is_second:
                settings[root] = {place.members: value}
            else:
                settings[place] = {(): value}
        return [self.assignment(p, subject, self.holder(held)) for p, held in settings.items()]

    def _leaves(self, parts: Sequence[Comparer]) -> dict[Place, str]:
        """The codes, and room for what it writes beside them or into an argument."""
        leaves: dict[Place, str] = {}
        results = [each.whole for each in self._results]
        for part in parts:
            leaves |= {part.secret: self.secret, part.guess: self.guess}
            for place, change in part.trace.changed.items():
                is_tile = place.whole == part.guess.whole and part.guess.members[-1:] != (ITEM,)
                is_board = place.is_in_rows and place.whole in results
                if is_tile or is_board or (place.is_parameter and place in self._outputs):
                    leaves.setdefault(place, self.state.empty(change) or self.NOTHING)
        return leaves

    def _calls(self, subject: str, before: list[str]) -> dict[str, str]:
        calls: dict[str, str] = {}
        for part in self.scorer.parts:
            function, given = part.function, {}
            leaves = {p: leaf for p, leaf in self._leaves([part]).items() if p.is_parameter}
            for each in function.parameters:
                if held := {p.members: leaf for p, leaf in leaves.items() if p.root == each.name}:
                    given[each.name] = self.argument(each, held, before)
                elif calls and words.count_role(each.name) == "black":  # The whites may be told.
                    given[each.name] = next(iter(calls.values()))
            if is_of_one_peg := part.position and self.EACH_POSITION:
                given[part.position] = "i"
                given |= {} if part.guess.members else {part.guess.root: "peg"}
            call = self.call(subject, function, self._arguments(function.parameters, given))
            calls[function.name] = self.EACH_POSITION.format(call) if is_of_one_peg else call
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
