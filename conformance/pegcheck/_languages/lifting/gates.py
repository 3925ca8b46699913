"""What the state of the game must be for a row to be scored, such as that it is submitted."""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from pegcheck._languages.analysis.outline import Member, Name
from pegcheck._languages.analysis.syntax import ancestors, child, encloses, field, parts, text
from pegcheck._languages.lifting.paints import (
    CHOICES,
    JUMPS,
    Paint,
    Painting,
    condition_of,
    statement_of,
)

_AND, _OR = ("&&", "and"), ("||", "or")
_Fact = tuple[Node, bool]  # A condition, and whether it holds.


def gates_of(painting: Painting, row: Sequence[Paint]) -> dict[str, bool]:
    """The tests that say nothing of the letters, and how each ends when those are compared."""
    tests = [painting.comparison.node, *_later_tests(painting, row)]
    facts = (fact for test in tests for fact in _on_the_way_to(test, painting, row))
    simple = (each for fact in facts for each in _split(*fact))
    return {text(test): holds for test, holds in simple if painting.is_outside(test)}


def _later_tests(painting: Painting, row: Sequence[Paint]) -> Iterator[Node]:
    """Where a mark is chosen by a variable that holds the result of the comparison."""
    test = painting.comparison.node
    for node, value in painting.expressions.items():
        given = painting.letters.definition(value) if isinstance(value, Name) else None
        is_result = given and given.node and encloses(given.node, test)
        if is_result and any(encloses(statement_of(node), each.statement) for each in row):
            yield node


def _on_the_way_to(test: Node, painting: Painting, row: Sequence[Paint]) -> Iterator[_Fact]:
    for node, parent in zip([test, *ancestors(test)], ancestors(test), strict=False):
        others = [each for each in parts(parent) if each != node]
        if field(parent, "operator") in _AND:
            yield others[0], True
        elif parent.type in ("if_statement", *CHOICES) and node != condition_of(parent):
            branches = [each for each in parts(parent) if each != condition_of(parent)]
            if not any(_may_score(each, painting, row) for each in branches if each != node):
                yield condition_of(parent), node == branches[0]
        for guard in (each for each in others if each.end_byte <= node.start_byte):
            if (way := _early_exit(guard)) and not _may_score(way, painting, row):
                yield condition_of(guard), False


def _early_exit(statement: Node) -> Node | None:
    """The one branch of an `if`, if that ends in a jump."""
    branch = child(statement, "consequence")
    if not branch or statement.type != "if_statement" or child(statement, "alternative"):
        return None
    return branch if JUMPS & {each.type for each in (branch, *parts(branch)[-1:])} else None


def _may_score(branch: Node, painting: Painting, row: Sequence[Paint]) -> bool:
    """Whether it is another way to mark the tiles, and not that for a row that is being typed."""
    comparison = painting.comparison
    known = (row[0].row, painting.row_of(comparison.guess.word))
    return any(
        text(painting.letters.original(each).node) == text(comparison.secret.word.node)
        or (isinstance(each, Member) and bool(each.index) and painting.row_of(each) not in known)
        or bool(getattr(each, "callee", None))
        for each in painting.expressions_in(branch)
    )


def _split(test: Node, holds: bool) -> Iterator[_Fact]:
    """From `a and not b` it follows that `a` holds and `b` does not."""
    operator = field(test, "operator")
    if test.type == "parenthesized_expression" or operator in (_AND if holds else _OR):
        yield from (fact for each in parts(test) for fact in _split(each, holds))
    elif test.type == "not_operator" or operator == "!":
        yield from _split(parts(test)[0], not holds)
    else:
        yield test, holds
