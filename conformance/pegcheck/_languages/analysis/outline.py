"""An outline: what a source file says, in the few kinds of expression that all languages share.

Each language's folder gives one. The rest of this folder reads outlines, and knows no language.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

ITEM = "[]"  # The name of the member that is any item of a list or a text.

Symbols = tuple[str | int, ...]
Scope = Literal["local", "field", "global"]
Gives = Literal["number", "truth", "nothing", "other", "unknown"]  # What a function returns.


@dataclass(eq=False)
class Name:
    name: str
    scope: Scope


@dataclass(eq=False)
class Constant:
    value: str | int | Symbols | None = None  # None for true, false, null and what is not read.


@dataclass(eq=False)
class Member:
    """A field of a value or one of its items. The key of `state["code"]` keeps its quotes."""

    of: "Expression"
    name: str
    index: "Expression | None" = None


@dataclass(eq=False)
class Call:
    name: str  # For a new object, the name of its class.
    arguments: Sequence["Expression"] = ()
    receiver: "Expression | None" = None  # None for the function's own object too.


@dataclass(eq=False)
class Assign:
    target: "Expression"
    value: "Expression"
    operator: str = ""  # The + of +=.
    source: str = ""  # The value as it is written.


@dataclass(eq=False)
class Operation:
    operator: str  # Every test for equality or its opposite is "==".
    left: "Expression"
    right: "Expression"


@dataclass(eq=False)
class Loop:
    """A callback is a loop too, since it may run many times."""

    body: "Expression"
    bound: "Expression | None" = None  # How often it runs, if that is plain.


@dataclass(eq=False)
class Items:
    values: Sequence["Expression"]


@dataclass(eq=False)
class RecordLiteral:
    members: Mapping[str, "Expression"]


@dataclass(eq=False)
class Return:
    value: "Expression"


@dataclass(eq=False)
class Steps:
    """Statements in order. Its value is that of the last."""

    steps: Sequence["Expression"] = ()


@dataclass(eq=False)
class Group:
    """Anything else. Its value may come from any of its parts."""

    values: Sequence["Expression"] = ()


_Value = Name | Constant | Member | Call | Operation | Items | RecordLiteral
Expression = _Value | Assign | Loop | Return | Steps | Group


@dataclass(frozen=True)
class OutlineParameter:
    name: str
    type: str = ""
    default: Expression | None = None
    # By a keyword, or as a member of the one argument, as in f({secret, guess}).
    passed: Literal["in order", "by keyword", "in an object"] = "in order"


@dataclass(eq=False)
class Function:
    name: str  # Empty for the statements of a file that are in no function.
    body: Expression
    text: str
    line: int = 1
    parameters: Sequence[OutlineParameter] = ()
    owner: str = ""  # Its class or module, or the object of which it is a member.
    kind: Literal["function", "method", "property", "constructor", "nested"] = "function"
    gives: Gives = "unknown"  # As far as it is declared.
    file: Path = Path()

    @property
    def title(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name

    @property
    def needs_object(self) -> bool:
        return self.kind in ("method", "property")

    @cached_property
    def nodes(self) -> list[Expression]:
        return list(walk(self.body))

    @cached_property
    def assignments(self) -> list[Assign]:
        return [node for node in self.nodes if isinstance(node, Assign)]

    @cached_property
    def calls_with(self) -> Mapping[str, list[Call]]:
        """For each variable, the calls that it is given to or is the object of."""
        found: dict[str, list[Call]] = {}
        for call in (node for node in self.nodes if isinstance(node, Call)):
            for name in {*map(variable_of, [call.receiver, *call.arguments])}:
                found.setdefault(name, []).append(call)
        return found

    @cached_property
    def returned(self) -> list[Expression]:
        return [node.value for node in self.nodes if isinstance(node, Return)]


@dataclass
class Outline:
    functions: list[Function]
    error_line: int | None = None  # Of the first syntax error.
    # The library's calls that start programs or use the network. Their callers are never tried.
    reaches_out: frozenset[str] = frozenset()
    types: dict[str, str] = field(default_factory=dict)  # What names are declared to be.


def walk(expression: Expression) -> Iterator[Expression]:
    """The expression and all its parts, each once, in the order of the source."""
    waiting, seen = [expression], set()
    while waiting:
        if (node := waiting.pop()) not in seen:
            seen.add(node)
            yield node
            waiting += [part for part in reversed(parts_of(node)) if part]


def parts_of(expression: Expression) -> Sequence[Expression | None]:
    match expression:
        case Member(of, _, index):
            return of, index
        case Call(_, arguments, receiver):
            return receiver, *arguments
        case Assign(left, right) | Operation(_, left, right):
            return left, right
        case Loop(part) | Return(part):
            return (part,)
        case Items(values) | Steps(values) | Group(values):
            return values
        case RecordLiteral(members):
            return list(members.values())
    return ()


def variable_of(expression: Expression | None) -> str:
    """The name that it goes by: `code` for `self.code`, `game["code"]` and `@code[i]`."""
    match expression:
        case Name(name) | Member(_, name) if name != ITEM:
            return bare(name)
        case Member(of):
            return variable_of(of)
    return ""


def root_of(expression: Expression | None) -> Name | None:
    while isinstance(expression, Member):
        expression = expression.of
    return expression if isinstance(expression, Name) else None


def bare(name: str) -> str:
    return name.strip('@$#"')
