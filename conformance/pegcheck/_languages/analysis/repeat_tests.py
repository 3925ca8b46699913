"""Code that tests a code for repeated symbols: what plainly does, and all that may."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.origins import Origins, origins_of
from pegcheck._languages.analysis.outline import (
    Call,
    Constant,
    Expression,
    Function,
    Group,
    Member,
    Name,
    Operation,
    Return,
    Steps,
    parts_of,
    variable_of,
    walk,
)
from pegcheck._languages.analysis.syntax import ancestors, child, sign_of, text
from pegcheck._languages.analysis.values import Draw, value_of

_JUMPS = re.compile(r"(return|raise|throw|goto|redo|exit)(_statement)?")
# As `len(set(code)) == 4` and `seen.indexOf(peg) < 0` do.
_ASKS_IF_NONE = re.compile(r"(?i)(?=.*[!=]=).*(set\(|uniq|distinct|count).*|.*(= *(false|-1)|< *0)")
_SETS_TRUE = re.compile(r"(?i)(return|=) *(true|1)\b|\+[+=]")
_INDEXES = re.compile(r"\b[ijk] *[!=<>]=* *[ijk]\b")  # As in `i != j and code[i] == code[j]`.
_ALL_CODES = {"product", "repeated_permutation"}
_GROUPS = re.compile(r"(?i)uniq|distinct|duplic|^(to_?|frozen|hash)?set$|tally|counter|group|keys")


def tested_for_repeats(function: Function, length: int) -> Iterator[Expression]:
    """The `code` of `len(set(code)) != 4`, `code.count(x) > 1` and `code[i] == code[j]`."""
    for node in {*function.nodes} - _warnings(function):
        match node:
            case Operation(">" | "==", Call("count", [peg], code), Constant(1)):
                if code and not isinstance(peg, Constant):
                    yield code
            case Operation("==" | "<" | ">" as operator, left, right):
                too_few = range(max(3, length - (operator == ">")))  # To rule out every repeat.
                if all(value_of(side) not in too_few for side in (left, right)):
                    yield from filter(None, map(_counted_without_repeats, (left, right)))
                (code, i), (other, j) = _item(left), _item(right)
                are_apart = _names(i) and _names(j) and _names(i) != _names(j)
                if code and are_apart and operator == "==" and _names(code) == _names(other):
                    yield code
    yield from _seen_before(function)


def _seen_before(function: Function) -> Iterator[Expression]:
    """It asks a list or a table for each symbol, and puts the symbol into it."""
    appends = (each for each in function.calls if each.name in library.APPENDS)
    kept = [(variable_of(each.receiver), _names(peg)) for each in appends for peg in each.arguments]
    for each in function.assignments:
        kept += [(variable_of(each.target), _names(p)) for p in (each.value, _item(each.target)[1])]
    refuses = any(isinstance(n, Return) for loop in function.loops for n in walk(loop))
    targets = {each.target for each in function.assignments}
    for node in (each for each in function.nodes if each not in targets):
        table, peg = _search(node) or _item(node)
        if table and peg and _names(peg) and (variable_of(table), _names(peg)) in kept:
            is_new = isinstance(table, Name) and table.scope == "local"
            if _search(node) and origins_of([peg]).draws:
                yield table
            elif refuses and is_new and _is_peg(peg):
                yield peg


def may_test(code: Origins, functions: Iterable[Function]) -> bool:
    """Whether anything groups its symbols, compares two, seeks one in it, or indexes by one."""

    def is_of_code(expression: Expression | None) -> bool:
        return origins_of([expression]).meets(code)

    def is_symbol(expression: Expression | None) -> bool:
        is_single = expression and (_is_peg(expression) or code.passes(expression))
        return bool(is_single) and is_of_code(expression)

    for node in (n for f in functions for n in {*f.nodes} - _warnings(f) - _compared_sets(f)):
        match node:
            case Call(name, arguments, receiver) if _GROUPS.search(name):
                is_test = node in code.expressions or any(map(is_of_code, [receiver, *arguments]))
            case Call(name, [peg, *_]) if name in library.CHANGES:
                is_test = _is_peg(peg) and is_of_code(peg) and not code.passes(node.receiver)
                # A solver strikes whole codes off the list of them all.
                is_test = is_test and not origins_of([node.receiver]).calls & _ALL_CODES
            case Call(_, [peg], within) if _search(node) and not isinstance(peg, Constant):
                is_single = _is_peg(peg) or isinstance(value_of(peg), Draw) or code.passes(within)
                is_test = is_single and is_of_code(within)
            case Operation("==", left, right):
                one, other = (_names(_item(side)[0]) for side in (left, right))
                is_scoring = one and other and one != other
                is_test = not is_scoring and is_symbol(left) and is_symbol(right)
            case Operation("-" | "&", left, right):  # Of lists, as in Ruby.
                is_test = any(isinstance(value_of(side), tuple) for side in (left, right))
                is_test = is_test and is_of_code(node)
            case Member(_, "[]", index):
                is_set = any(each.target is node for each in node.function.assignments)
                is_test = is_set and is_symbol(index)
            case _:
                continue
        if is_test:
            return True
    return False


def is_binding(test: Expression, playing: Collection[Function]) -> bool:
    """Whether it alone refuses a code, once it is run. `playing` lead to the scorer."""
    for node in test.function.nodes:
        if isinstance(node, Operation) and _item(node.left)[0] is test:
            first, second = (_movers(_item(side)[1], node) for side in (node.left, node.right))
            if not (first and second) or first == second:  # It misses some pairs of pegs.
                return False
    deciding = [(test, True)]  # With each: whether it is true for a repeat.
    for value, is_true in deciding:
        branches, outcome = _branches(value, is_true)
        if branches is None or any(_turns_away(each, playing) for each in branches):
            return True
        if outcome is not None:
            deciding += {(each, outcome) for each in _decided_by(value, branches)} - {*deciding}
    return False


def _movers(index: Expression | None, test: Expression) -> set[object]:
    """The loops around a test that set an index. Each `for` of a comprehension counts as one."""
    own = (e for e in test.function.assignments if variable_of(e.target) in _names(index))
    return {loop.node or each for each in own for loop in each.loops[-1:] if loop in test.loops}


def _branches(value: Expression, is_true: bool) -> tuple[list[Expression] | None, bool | None]:
    """The parts of the `if` whose condition it is in, or None for a loop's or an assertion's.

    With them comes the truth, for a repeat, of what it sets. None if a repeat is not enough.
    """
    for inner, outer in pairwise([value.node, *ancestors(value.node)] if value.node else ()):
        operator, source = sign_of(outer), text(outer)
        if operator in (("and", "&&") if is_true else ("or", "||")) and not _INDEXES.search(source):
            return [], None
        is_true ^= operator.startswith(("!", "not", "unless"))
        is_true ^= bool(operator.startswith(("==", "!=", "<")) and _ASKS_IF_NONE.fullmatch(source))
        is_condition = inner == child(outer, "condition")
        if re.match("while|until|do|for" if is_condition else "assert", outer.type):
            return None, None
        if is_condition:
            last = outer.parent if outer.type == "elif_clause" and outer.parent else outer
            span = range(outer.start_byte, last.end_byte)
            parts = [e for e in value.function.nodes if e.node and e.node.start_byte in span]
            then = text(child(outer, "consequence", "body"))
            return parts, is_true == bool(_SETS_TRUE.search(then))
    return [], is_true


def _turns_away(step: Expression, playing: Collection[Function]) -> bool:
    """Whether a branch jumps, asks again, or is the only way to a score or into a list."""
    function = step.function
    if isinstance(step, Call) and step.callee is function:  # The new code must replace the old.
        is_used = step in walk(Group([*function.returned, *function.assignments]))
        return is_used or not (function.returned or function in playing)
    if isinstance(step, Call):
        goes_on = step.callee in playing or step.name in library.APPENDS
        return goes_on or bool(_JUMPS.fullmatch(step.name))
    if isinstance(step, Return) and isinstance(step.value, Constant):
        return function in playing  # Else its callers must heed it.
    kind = step.node.type if step.node else ""
    if kind.startswith(("break", "continue", "next")):  # A loop over the pegs gets no new code.
        calls = (n for loop in step.loops[-1:] for n in walk(loop) if isinstance(n, Call))
        return any(c.callee or c.asks or isinstance(value_of(c), Draw) for c in calls)
    return bool(_JUMPS.fullmatch(kind))


def _decided_by(value: Expression, branches: Collection[Expression]) -> Iterator[Expression]:
    """The uses of each variable that it sets, and the calls of its function if it is returned."""
    function, parts = value.function, {value, *branches}
    set_here = (each for each in function.assignments if not parts.isdisjoint(walk(each)))
    replaced = _names(value)  # A code that is asked for just once more is not tested again.
    names = {variable_of(e.target) for e in set_here if e.operator or _names(e.target) != replaced}
    yield from (e for e in function.nodes if isinstance(e, Name) and variable_of(e) in names)
    if any(not parts.isdisjoint(walk(each)) for each in function.returned):
        yield from function.sites


def _warnings(function: Function) -> set[Expression]:
    """The parts of each `if` that prints a line and changes nothing."""
    steps = (step for each in function.nodes if isinstance(each, Steps) for step in each.steps)
    ifs = (each for each in steps if isinstance(each, Group) and len(each.values) == 2)
    return {part for each in ifs if any(map(_only_prints, each.values)) for part in walk(each)}


def _compared_sets(function: Function) -> set[Expression]:
    """As in `set(guess) <= set(COLOURS)`, which checks the symbols and counts none."""
    sets = {each for each in function.calls if each.name == "set"}
    tests = [e for e in function.nodes if isinstance(e, Operation) and e.operator[:1] in "=<>"]
    subsets = [each for each in function.calls if each.name in ("issubset", "issuperset")]
    return {side for each in (*tests, *subsets) for side in parts_of(each) if side in sets}


def _only_prints(step: Expression) -> bool:
    match step:
        case Steps([only]) | Group([only]):
            return _only_prints(only)
    is_print = isinstance(step, Call) and step.name in {*library.PRINTS, "alert"}
    return is_print and not any(isinstance(each, Call) and each.callee for each in walk(step))


def _counted_without_repeats(side: Expression) -> Expression | None:
    match side:
        case Call("len", [of]) | Call("length" | "size" | "count", [], of) | Member(of, "size"):
            side = of or side
        case Call("set"):  # Sets are compared to check the symbols.
            return None
    match side:
        case Call("set" | "Set", [code]) | Call("uniq" | "distinct", [], code):
            return code
    return None


def _is_peg(expression: Expression) -> bool:
    """Whether it is made of an item, or of the variable of a loop over items."""
    names = _names(expression)
    values = [a.value for a in expression.function.assignments if variable_of(a.target) in names]
    return any(_item(each)[0] for each in (*walk(expression), *values))


def _names(expression: Expression | None) -> list[str]:
    return list(filter(None, map(variable_of, walk(expression)))) if expression else []


def _search(node: Expression) -> tuple[Expression, Expression] | None:
    """What is searched, and for what."""
    if isinstance(node, Call) and node.name in library.SEARCHES and node.receiver:
        return (node.receiver, node.arguments[0]) if node.arguments else None
    return None


def _item(node: Expression) -> tuple[Expression | None, Expression | None]:
    """Its list and its index."""
    match node:
        case Member(code, "[]", index) | Call("charAt" | "get", [index], code):
            return code, index
    return None, None
