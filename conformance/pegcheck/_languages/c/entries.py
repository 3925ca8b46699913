"""Writes the entries that call a scorer in C, where each argument needs a declared variable."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pegcheck._languages import words
from pegcheck._languages.analysis.candidate import Entries
from pegcheck._languages.analysis.codebase import Codebase
from pegcheck._languages.analysis.outline import Member, root_of
from pegcheck._languages.analysis.scorers import ScorerSource, find_scorers
from pegcheck._languages.analysis.second_guess import never_reset
from pegcheck._languages.analysis.syntax import items_used
from pegcheck._languages.analysis.trace import Place
from pegcheck._languages.c.declarations import POINTER, CType, Declarations
from pegcheck._languages.c.outlining import outline
from pegcheck._languages.language import CODES

# In the call of a function that is given by its name, this is the third argument of a request.
THIRD_ARGUMENT = "pegcheck_third"
_ITEM_ROOM, _TEXT_ROOM = 128, 512  # The sizes of out-parameters, which C cannot check.


def call_by_name(name: str, declared: Declarations) -> tuple[str, list[str]] | None:
    """The entry that calls a function of two codes, and the parameters that a request fills.

    `secret` stands for the first of them and `guess` for the second, whatever they mean.
    """
    parameters = declared.prototypes[name].parameters
    found = find_scorers(Codebase({Path(): outline(Path(), declared.source)}).named(name))
    compared = [list(each.first.codes) for each in found if each.first.takes_both]
    lists = [key for key, kind in parameters.items() if kind.dimensions] or list(parameters)
    places = compared[0] if compared else [Place(key, "parameter") for key in lists[:2]]
    if len(places) < 2:
        return None
    places.sort(key=lambda place: list(parameters).index(place.root))
    writer = _Writer(declared, THIRD_ARGUMENT, _bounds(found[0]) if found else [])
    counts = [key for key, kind in parameters.items() if writer.is_symbol_count(key, kind)]
    writer.call(name, places, CODES)
    return writer.entry(writer.results), [place.root for place in places] + counts[:1]


def entries(scorer: ScorerSource) -> Iterator[Entries]:
    first, function = scorer.first, scorer.function
    declared = Declarations(function.outline.source, function.file)
    if any(each.name not in declared.prototypes for each in scorer.functions):
        return
    written = [*dict.fromkeys(p.root for p in scorer.written if p.root in declared.globals)]
    needed = (place.root for place in scorer.needed if place.root in declared.globals)
    unset = [name for name in needed if name not in declared.initialized]
    takes_two = first.takes_both and first.secret.root != first.guess.root
    is_plain = len(scorer.parts) == 1 and takes_two and not written and not unset

    def write(guess: str, kept: Sequence[str] = ()) -> _Writer:
        writer = _Writer(declared, str(scorer.symbol_count), _bounds(scorer))
        for name in dict.fromkeys(each for each in (*unset, *written) if each not in kept):
            writer.prepare_global(name, is_result=name in written)
        for part in scorer.parts:
            writer.call(part.function.name, part.codes, ("secret", guess))
        return writer

    once, earlier = write("guess"), write("copy(guess)")
    again = write("guess", [place.root for place in never_reset(scorer)])
    again.setup = [line for line in again.setup if not line.endswith(" = secret")]
    before = f"{{ {earlier.entry(['0']).removesuffix('0')}}};"
    if scorer.total and len(once.results) == len(scorer.parts) == 2:
        black, matches = once.results[:: 1 if scorer.total is scorer.parts[1] else -1]
        once.setup += [f"int black = {black}", f"int white = {matches} - black"]
        once.calls, once.results = [], ["black", "white"]
    for results in (once.results, written) if written else (once.results,):
        second = again.entry(written if results is written else again.results)
        yield Entries(function.name if is_plain else once.entry(results), f"{before} {second}")


def _bounds(scorer: ScorerSource) -> list[str]:
    """Such as `size` and `game.size`."""
    return [
        f"{root.name}.{each.name}" if isinstance(each, Member) else root.name
        for each in scorer.bounds
        if (root := root_of(each))
    ]


@dataclass
class _Writer:
    """Writes an entry: it declares and clears out-parameters, and puts the codes in place."""

    declared: Declarations
    symbol_count: str
    bounds: Sequence[str]  # Of the loops over the pegs. These are lengths under any name.
    setup: list[str] = field(default_factory=list)
    calls: list[str] = field(default_factory=list)
    results: list[str] = field(default_factory=list)

    def entry(self, results: Sequence[str]) -> str:
        results = results or self.calls[-1:]
        before = [call for call in self.calls if call not in results]
        last = results[0] if len(results) == 1 else f"[{', '.join(results)}]"
        return "; ".join([*dict.fromkeys(self.setup), *before, last])

    def is_symbol_count(self, name: str, kind: CType) -> bool:
        return not kind.dimensions and words.is_alphabet(name) and not self._is_length(name)

    def _is_length(self, name: str) -> bool:
        return words.is_length(name) or name in self.bounds

    def prepare_global(self, name: str, is_result: bool) -> None:
        """Does what the game's `main` would have done before the call."""
        kind = self.declared.globals[name]
        if not kind.dimensions and not is_result and self._is_length(name):
            self.setup.append(f"{name} = length(guess)")
        elif not is_result and self.is_symbol_count(name, kind):
            self.setup.append(f"{name} = {self.symbol_count}")
        elif is_result and name not in self.declared.initialized and kind.dimensions != (POINTER,):
            self.setup.append(f"clear({name})")
        elif is_result and not kind.dimensions and "{" not in self.declared.definitions[name]:
            self.setup.append(f"{name} = {self.declared.definitions[name]}")

    def call(self, name: str, places: Sequence[Place], codes: Sequence[str]) -> None:
        prototype, body = self.declared.prototypes[name], self.declared.bodies.get(name, "")
        given: dict[str, str] = {}
        outputs: list[str] = []
        for place, code in zip(places, codes, strict=True):
            path = "".join(f".{name}" for name in place.fields)
            path += "[0]" if place.is_in_rows else ""
            if not place.is_parameter:
                self.setup.append(f"{place.root}{path} = {code}")
            elif place.fields:
                kind = prototype.parameters[place.root]
                given[place.root] = self._struct(place.root, kind)
                self.setup.append(f"{_local(place.root)}{path} = {code}")
                outputs += self._written_members(place.root, kind, body)
            else:
                given[place.root] = code
        arguments = [
            given.get(key) or self._argument(key, kind, body, outputs)
            for key, kind in prototype.parameters.items()
        ]
        self.calls.append(f"{name}({', '.join(arguments)})")
        if prototype.returns != CType("void"):
            self.results.append(self.calls[-1])
        self.results += [output for output in outputs if output not in self.results]

    def _struct(self, name: str, kind: CType) -> str:
        self.setup.append(f"{kind.base} {_local(name)} = {{0}}")
        members = self.declared.structs.get(kind.base, {}).items()
        lengths = [key for key, each in members if not each.dimensions and words.is_length(key)]
        lengths += [b.removeprefix(f"{name}.") for b in self.bounds if b.startswith(f"{name}.")]
        self.setup += [f"{_local(name)}.{member} = length(guess)" for member in lengths]
        return f"&{_local(name)}" if kind.dimensions else _local(name)

    def _written_members(self, name: str, kind: CType, body: str) -> list[str]:
        def is_written(member: str) -> bool:
            return bool(re.search(rf"{name}->{member}\b(\[[^\]]*\])?[) ]*(\+\+|\+?=[^=])", body))

        members = self.declared.structs.get(kind.base, {})
        return [f"{_local(name)}.{member}" for member in members if is_written(member)]

    def _argument(self, name: str, kind: CType, body: str, outputs: list[str]) -> str:
        if kind.base in self.declared.structs:
            outputs += [_local(name)] if kind.dimensions else []
            return self._struct(name, kind)
        if not kind.dimensions:
            if self.is_symbol_count(name, kind):
                return self.symbol_count
            return "length(guess)" if self._is_length(name) or _is_bound(name, body) else "0"
        local, is_indexed = _local(name), re.search(rf"\b{name}\s*\[", body)
        outputs.append(local)
        if kind.dimensions == (POINTER,) and not is_indexed and kind.base != "char":
            self.setup.append(f"{kind.base} {local} = 0")
            return f"&{local}"
        size = _TEXT_ROOM if kind.base == "char" else items_used(body, name) or _ITEM_ROOM
        item = kind.item.dimensions
        stars, inner = "*" * item.count(POINTER), "".join(f"[{d}]" for d in item if d != POINTER)
        self.setup.append(f"{kind.base} {stars}{local}[{size}]{inner} = {{0}}")
        return local


def _is_bound(name: str, body: str) -> bool:
    return name == "n" or bool(re.search(rf"<\s*{name}\s*;", body))


def _local(name: str) -> str:
    """The two codes have these names in an entry."""
    return f"{name}_value" if name in ("secret", "guess") else name
