"""Writes the entries that may call a function of an outline, in its language."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from pegcheck._languages.analysis import words
from pegcheck._languages.analysis.outline import (
    THIS,
    Class,
    Function,
    Outline,
    Parameter,
    Reference,
    last_name,
)
from pegcheck._languages.analysis.roles import Roles, copies_of, results_of


@dataclass(frozen=True)
class Syntax:
    """How a language writes the pieces of an entry. Each text is a template for `str.format`."""

    new: str  # An instance, from a class and arguments.
    bare: str  # An instance whose constructor is not run.
    local: str  # The statement that names the instance.
    length: str
    copy: str
    symbols: str  # The symbols that occur in the two codes.
    each_peg: str  # A list with a call for each `peg` of the guess and its position `i`.
    of_objects: str  # A code with an object for each `peg`, from that object and the code.
    named: str  # An argument after one that was left out, from its name and value.
    left_out: str
    record: Callable[[dict[str, str]], str]  # An object, from members such as ".a" or '["b"]'.


def entries_of(
    functions: Sequence[Function], roles: Sequence[Roles], outline: Outline, syntax: Syntax
) -> Iterator[str]:
    """For one function, or a pair that gives the two counts. The plainest comes first."""
    writer = _Writer(functions, roles, outline, syntax)
    for start, subject, values in writer.subjects():
        if len(functions) == 1 and writer.is_plain(values) and not start:
            yield f"{subject}.{functions[0].name}" if subject else functions[0].name
        elif writer.gives_results_itself:
            yield writer.entry(start, subject, values, [])
        for results in writer.results:
            yield writer.entry(start, subject, values, results)


class _Writer:
    def __init__(
        self,
        functions: Sequence[Function],
        roles: Sequence[Roles],
        outline: Outline,
        syntax: Syntax,
    ) -> None:
        self._calls = list(zip(functions, roles, strict=True))
        self._outline, self._syntax = outline, syntax
        self._first = self._whole = functions[0]
        for other in functions[1:]:
            self._whole = self._whole.with_helper(other)
        self.results = results_of(self._whole, roles[0])
        self.gives_results_itself = all(f.results for f in functions) or not self.results
        self._instance = "g" if "g" not in outline.constants else "g_"

    def is_plain(self, values: dict[Reference, str]) -> bool:
        """Whether its bare name will do: it is a function of the two codes and nothing else."""
        function, roles = self._calls[0]
        first_two = {(each.name,) for each in function.parameters[:2] if not each.in_object}
        takes_only_codes = all(each.optional for each in function.parameters[2:])
        is_direct = first_two == {roles.secret, roles.guess} and takes_only_codes
        is_direct &= first_two.isdisjoint(function.peg_members)
        return (
            is_direct and not values and not function.needs_instance and self.gives_results_itself
        )

    def subjects(self) -> Iterator[tuple[str, str, dict[Reference, str]]]:
        """Each way to get what the call is made on: a statement, an expression, and what to set."""
        values, owner = self._inputs(), self._first.owner
        if not self._first.needs_instance:
            yield "", owner, values
            return
        made = self._outline.classes.get(owner, Class())
        taken = {
            made.from_parameter[place]: code
            for place, code in values.items()
            if place in made.from_parameter
        }
        if not taken:
            taken = {
                p.name: "secret"
                for p in made.parameters
                if words.is_secret(p.name) and not p.optional
            }
        arguments = self._arguments(made.parameters, taken)
        rest = {
            place: value
            for place, value in values.items()
            if place not in made.from_parameter
            if not (place in made.literals and value == self._syntax.length)
        }
        yield "", self._syntax.new.format(owner, arguments), rest
        # Its constructor may need what we cannot give, or start a game.
        known = {p: text for p, text in made.literals.items() if p in self._whole.reads}
        yield "bare", self._syntax.bare.format(owner), known | values

    def _inputs(self) -> dict[Reference, str]:
        """What to set outside the functions before a call."""
        values: dict[Reference, str] = {}
        for function, roles in self._calls:
            for place in function.reads:
                is_set = len(place) == 1 and place[0] in self._outline.constants
                is_input = place not in function.changes and place not in function.sequences
                if (
                    function.is_outside(place)
                    and is_input
                    and not is_set
                    and words.is_length(last_name(place))
                ):
                    values[place] = self._syntax.length
            values |= {
                p: self._syntax.copy.format(c) for p, c in copies_of(function, roles).items()
            }
            codes = self._codes(function, roles)
            for place, code in codes.items():
                if function.is_outside(place):  # It may keep a code for each row or player.
                    values[place] = f"[{code}, {code}]" if words.is_many(last_name(place)) else code
            # Its turn counter and its flags are as at the start of a game.
            values |= {
                p: text
                for p, text in self._outline.literals.items()
                if p in function.changes and p not in values
            }
            # Counts and lists that outlive a call start afresh. An instance is new in any case.
            values |= {
                place: "0" if change == "count" else "[]"
                for place, change in function.changes.items()
                if function.is_outside(place) and change in ("count", "append") and place[0] != THIS
                if any(place in places for places in self.results)
                or words.count_role(last_name(place))
            }
        return values

    def entry(
        self, start: str, subject: str, values: dict[Reference, str], results: list[Reference]
    ) -> str:
        statements = []
        if start:
            fresh = {
                p: c for p, c in self._whole.changes.items() if p[0] == THIS and p not in values
            }
            values = values | {
                p: "0" if c == "count" else "[]"
                for p, c in fresh.items()
                if c in ("count", "append")
            }
            values = self._nested(values)
        uses_instance = len(self._calls) > 1 or any(p[0] == THIS for p in [*values, *results])
        if self._first.needs_instance and uses_instance:
            statements.append(self._syntax.local.format(self._instance, subject))
            subject = self._instance

        def written(place: Reference) -> str:
            return "".join([subject if place[0] == THIS else place[0], *place[1:]])

        statements += [f"{written(place)} = {value}" for place, value in values.items()]
        calls = [self._call(subject, *each) for each in self._calls]
        named = {f.name: call for (f, _), call in zip(self._calls, calls, strict=True)}
        if results:
            statements += calls
            named = {last_name(place): written(place) for place in results}
        # The counts keep the user's own names, which are what tells black from white.
        record = ", ".join(f"{json.dumps(name)}: {value}" for name, value in named.items())
        return "; ".join(
            [*statements, f"{{{record}}}" if len(named) > 1 else next(iter(named.values()))]
        )

    def _codes(self, function: Function, roles: Roles) -> dict[Reference, str]:
        codes = {roles.secret: "secret", roles.guess: "guess"}
        for place in codes.keys() & function.peg_members.keys():
            peg = self._syntax.record({function.peg_members[place]: "peg"})
            codes[place] = self._syntax.of_objects.format(peg, codes[place])
        return codes

    def _nested(self, values: dict[Reference, str]) -> dict[Reference, str]:
        """An instance without a constructor lacks the objects between it and a deep member."""
        depth = max((len(place) for place in values if place[0] == THIS), default=0)
        if depth <= 2:
            return values
        groups: dict[Reference, dict[str, str]] = {}
        shallow = {}
        for place, value in values.items():
            if place[0] == THIS and len(place) == depth:
                groups.setdefault(place[:-1], {})[place[-1]] = value
            else:
                shallow[place] = value
        return self._nested(shallow | {p: self._syntax.record(m) for p, m in groups.items()})

    def _call(self, subject: str, function: Function, roles: Roles) -> str:
        codes = self._codes(function, roles)
        given = {place[0]: code for place, code in codes.items() if len(place) == 1}
        for name in {place[0] for place in codes}.difference(given):  # As in `move.guess`.
            given[name] = self._syntax.record({p[-1]: c for p, c in codes.items() if p[0] == name})
        if roles.index:
            given[roles.index] = "i"
            if roles.guess not in function.sequences:
                given[roles.guess[0]] = "peg"
        if function is not self._first:  # A count of whites may be told the blacks.
            blacks = [
                each.name for each in function.parameters if words.count_role(each.name) == "black"
            ]
            given = dict.fromkeys(blacks, self._call(subject, *self._calls[0])) | given
        call = f"{subject}.{function.name}" if subject else function.name
        if not function.is_property:
            call += f"({self._arguments(function.parameters, given)})"
        return self._syntax.each_peg.format(call) if roles.index else call

    def _arguments(self, parameters: Sequence[Parameter], given: dict[str, str]) -> str:
        values = [(each, given.get(each.name) or self._filling(each)) for each in parameters]
        while values and not values[-1][1]:
            values.pop()
        if any(each.in_object for each in parameters):
            members = [
                each.name if value == each.name else f"{each.name}: {value}"
                for each, value in values
                if value
            ]
            return f"{{{', '.join(members)}}}"
        written, has_gap = [], False
        for each, value in values:
            has_gap |= not value
            if value and has_gap:
                value = self._syntax.named.format(each.name, value)
            written.append(value or self._syntax.left_out)
        return ", ".join(filter(None, written))

    def _filling(self, parameter: Parameter) -> str:
        """A value for a parameter that is no code, or nothing to leave it at its default."""
        if words.is_length(parameter.name):
            return self._syntax.length
        if parameter.optional:
            return ""
        if words.is_number(parameter.name):
            return "10"
        return self._syntax.symbols if words.is_alphabet(parameter.name) else "0"
