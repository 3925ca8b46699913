"""An outline: what a source file says, in the few kinds of expression that all languages share.

Each language's folder gives one. The rest of this folder reads outlines, and knows no language.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pegcheck._languages.analysis import library

if TYPE_CHECKING:
    from tree_sitter import Node

    from pegcheck._languages.analysis.codebase import Codebase

ITEM = "[]"  # The name of the member that is any item of a list or a text.

Symbols = tuple[str | int, ...]
Scope = Literal["local", "field", "global"]
Gives = Literal["number", "truth", "nothing", "other", "unknown"]  # What a function returns.


class Expression:
    function: "Function"  # The one that it is written in. `Codebase` sets it.
    node: "Node | None" = None  # Where it is written, unless it is only implied.

    @property
    def loops(self) -> list["Loop"]:
        """Those around it, the outermost first."""
        return [loop for loop in self.function.loops if self in walk(loop)]


@dataclass(eq=False)
class Name(Expression):
    name: str
    scope: Scope


@dataclass(eq=False)
class Constant(Expression):
    value: str | int | Symbols | None = None  # None for true, false, null and what is not read.


@dataclass(eq=False)
class Member(Expression):
    """A field of a value or one of its items. The key of `state["code"]` keeps its quotes."""

    of: Expression
    name: str
    index: Expression | None = None


@dataclass(eq=False)
class Call(Expression):
    name: str  # For a new object, the name of its class.
    arguments: Sequence[Expression] = ()
    receiver: Expression | None = None  # None for the function's own object too.
    callee: "Function | None" = None  # None for a function of a library. `Codebase` sets it.

    @property
    def asks(self) -> bool:
        """Whether it reads what the player types. Java's nextInt(6) draws a number."""
        is_scanner = self.name in ("next", "nextInt") and not self.arguments
        return is_scanner or self.name in library.ASKS

    def argument(self, parameter: str) -> Expression | None:
        names = [each.name for each in self.callee.parameters] if self.callee else []
        given = dict(zip(names, self.arguments, strict=False))
        for argument in self.arguments:
            if isinstance(argument, RecordLiteral):  # Keywords, or the members of one object.
                given = {k: v for k, v in given.items() if v is not argument} | {**argument.members}
        return given.get(parameter)


@dataclass(eq=False)
class Assign(Expression):
    target: Expression
    value: Expression
    operator: str = ""  # The + of +=.
    source: str = ""  # The value as it is written.


@dataclass(eq=False)
class Operation(Expression):
    operator: str  # Every test for equality or its opposite is "==".
    left: Expression
    right: Expression


@dataclass(eq=False)
class Loop(Expression):
    """A callback is a loop too, since it may run many times."""

    body: Expression
    bound: Expression | None = None  # How often it runs, if that is plain.


@dataclass(eq=False)
class Items(Expression):
    values: Sequence[Expression]


@dataclass(eq=False)
class RecordLiteral(Expression):
    members: Mapping[str, Expression]


@dataclass(eq=False)
class Return(Expression):
    value: Expression


@dataclass(eq=False)
class Steps(Expression):
    """Statements in order. Its value is that of the last."""

    steps: Sequence[Expression] = ()


@dataclass(eq=False)
class Group(Expression):
    """Anything else. Its value may come from any of its parts."""

    values: Sequence[Expression] = ()


@dataclass(frozen=True)
class OutlineParameter:
    name: str
    type: str = ""
    default: Expression | None = None
    # By a keyword, or as a member of the one argument, as in f({secret, guess}).
    passed: Literal["in order", "by keyword", "in an object"] = "in order"


@dataclass(eq=False, repr=False)
class Function:
    name: str  # Empty for the statements of a file that are in no function.
    body: Expression
    text: str
    line: int = 1
    parameters: Sequence[OutlineParameter] = ()
    owner: str = ""  # Its class or module, or the object of which it is a member.
    kind: Literal["function", "method", "property", "constructor", "nested"] = "function"
    gives: Gives = "unknown"  # As far as it is declared.
    node: "Node | None" = None
    # `Codebase` sets the rest.
    file: Path = field(init=False)
    codebase: "Codebase" = field(init=False)
    sites: list[Call] = field(default_factory=list)  # The calls of it.

    @property
    def outline(self) -> "Outline":
        return self.codebase.outlines[self.file]

    @property
    def title(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name

    @property
    def needs_object(self) -> bool:
        return self.kind in ("method", "property")

    @property
    def runs_at_start(self) -> bool:
        return self.kind == "constructor" or not self.name

    def parameter(self, name: str) -> OutlineParameter | None:
        return next((each for each in self.parameters if each.name == name), None)

    @cached_property
    def nodes(self) -> list[Expression]:
        return list(walk(self.body))

    @cached_property
    def assignments(self) -> list[Assign]:
        return [node for node in self.nodes if isinstance(node, Assign)]

    @cached_property
    def calls(self) -> list[Call]:
        return [node for node in self.nodes if isinstance(node, Call)]

    @cached_property
    def loops(self) -> list[Loop]:
        return [node for node in self.nodes if isinstance(node, Loop)]

    @cached_property
    def returned(self) -> list[Expression]:
        return [node.value for node in self.nodes if isinstance(node, Return)]

    @cached_property
    def indexes(self) -> set[str]:
        """The variables by which it picks an item."""
        return {variable_of(node.index) for node in self.nodes if isinstance(node, Member)}


@dataclass
class Outline:
    functions: list[Function]  # The first has the statements that are in no function.
    error_line: int | None = None  # Of the first syntax error.
    # The library's calls that start programs or use the network. Their callers are never tried.
    reaches_out: frozenset[str] = frozenset()
    types: dict[str, str] = field(default_factory=dict)  # What names are declared to be.

    @property
    def source(self) -> str:
        return self.functions[0].text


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
