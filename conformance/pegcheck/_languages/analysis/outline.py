"""A file's functions as Python's and JavaScript's readers both describe them."""

from dataclasses import dataclass, field, replace
from typing import Literal

from pegcheck._languages.analysis.flow import Compared, Flow, Sources, items_of, pairs
from pegcheck._languages.analysis.flow import Reference as Reference

THIS = "<this>"  # The first step of a reference to the method's own object.

# How a function changes a value: by `+=`, by appending, by assigning to an item, or as a whole.
Change = Literal["count", "append", "item", "assign"]


@dataclass(frozen=True)
class Parameter:
    name: str
    optional: bool = False
    in_object: bool = False  # It is a member of the one argument, as in f({secret, guess}).


@dataclass
class Function:
    """Its references are to its parameters and to what is outside it, never to its locals."""

    name: str
    line: int
    parameters: list[Parameter]
    body: str
    owner: str = ""  # Its class, or the object of which it is a member.
    needs_instance: bool = False
    is_property: bool = False
    results: int = 0  # How many of its statements return a value.
    calls: set[str] = field(default_factory=set)
    reads: list[Reference] = field(default_factory=list)
    sequences: set[Reference] = field(default_factory=set)  # What it indexes or loops over.
    changes: dict[Reference, Change] = field(default_factory=dict)
    # Its two local counts, if it hands them to the page and an entry can read them afterwards.
    local_counts: list[Reference] = field(default_factory=list)
    # For a code whose pegs are objects: the member that it reads from each, such as ".colour".
    peg_members: dict[Reference, str] = field(default_factory=dict)
    flow: Flow = field(default_factory=Flow)
    compared: Compared = field(default_factory=set)  # What it or a helper compares, peg by peg.

    @property
    def title(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name

    def is_outside(self, reference: Reference) -> bool:
        return all(reference[0] != parameter.name for parameter in self.parameters)

    def with_helper(self, helper: "Function") -> "Function":
        """This function, with what a function that it calls does outside itself."""
        changes = {r: change for r, change in helper.changes.items() if helper.is_outside(r)}
        return replace(
            self,
            body=f"{self.body}\n{helper.name}\n{helper.body}",
            calls=self.calls | helper.calls,
            reads=[*self.reads, *filter(helper.is_outside, helper.reads)],
            sequences=self.sequences.union(filter(helper.is_outside, helper.sequences)),
            changes=changes | self.changes,
            compared=self.compared | self._compared_by(helper),
        )

    def _compared_by(self, helper: "Function") -> Compared:
        found: Compared = set()
        for name, arguments in self.flow.calls:
            if name == helper.name:
                given: dict[Reference, Sources] = {
                    (each.name,): self.flow.origins(argument)
                    for each, argument in zip(helper.parameters, arguments, strict=False)
                }
                for places in helper.compared:
                    left, right = (
                        given.get(place, frozenset({(place, False)})) for place in places
                    )
                    found |= pairs(items_of(left), right)
        return found


@dataclass
class Class:
    parameters: list[Parameter] = field(default_factory=list)  # Of its constructor.
    # For each attribute that the constructor sets: the parameter it comes from, or its literal.
    from_parameter: dict[Reference, str] = field(default_factory=dict)
    literals: dict[Reference, str] = field(default_factory=dict)


@dataclass
class Outline:
    functions: list[Function] = field(default_factory=list)
    classes: dict[str, Class] = field(default_factory=dict)
    constants: set[str] = field(default_factory=set)  # The globals that loading gives a value.
    literals: dict[Reference, str] = field(default_factory=dict)  # Globals such as `over = false`.


def last_name(reference: Reference) -> str:
    return reference[-1].strip(".[]\"'#")
