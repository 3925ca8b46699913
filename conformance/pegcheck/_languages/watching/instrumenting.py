"""Rewrites a piece of a game, so that it tells the rehearsal `run_` of its tests and loops."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from copy import deepcopy
from types import CodeType
from typing import Any

_LOOPS = (ast.For, ast.While)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_EQUALITIES = (ast.Eq, ast.NotEq, ast.Is, ast.IsNot, ast.In)
_REPEATS = (*_LOOPS, ast.ListComp, ast.GeneratorExp, ast.DictComp)
# A loop over the rows of a board has one turn, for the row of the guess.
_ROWS = re.compile(r"(?i)row\w* in range\((0, )?(6|\S*(rows|tries|guesses|attempts))\)")
_JUMPS = (ast.Return, ast.Raise, ast.Continue, ast.Break)


def pieces_of(
    source: str, is_script: bool, helpers: Collection[str]
) -> Iterator[tuple[CodeType, set[str]]]:
    """For each comparison, the blocks around it that may score one guess, the innermost first.

    Each comes with the variables that other code may read.
    """
    whole = _script_in(source) if is_script else _function_in(source)
    nodes = [*ast.walk(ast.parse(source))]
    shared = {name for e in nodes if isinstance(e, ast.Global | ast.Nonlocal) for name in e.names}
    reads = [each for each in nodes if isinstance(each, ast.Name) and type(each.ctx) is ast.Load]
    every = [each for each in [*ast.walk(whole)][1:] if isinstance(each, _REPEATS)]
    goals: list[Any] = [e for loop in every for e in ast.walk(loop) if _may_compare(e, helpers)]
    goals = goals or [e for e in ast.walk(whole) if _may_compare(e, helpers)]
    goals.sort(key=lambda each: (not re.search(r"\[|charAt", ast.unparse(each)), each.lineno))
    for goal in dict.fromkeys(each.lineno for each in goals):
        loops = [e for e in ast.walk(whole) if isinstance(e, _LOOPS) and _holds(e.body, goal)]
        for loop in reversed(loops):  # Its variables outlive a turn, so they become globals.
            names = {"_", *(each.id for each in ast.walk(loop) if isinstance(each, ast.Name))}
            shell = _parsed(f"def piece_():\n global {', '.join(names)}\n for _ in [0]: pass")
            shell.body[1].body = [*map(_Instrumenter(goal).visit, deepcopy(loop.body))]
            outside = {each.id for each in reads if not _holds(loop.body, each.lineno)}
            yield _compiled(shell), shared | outside
        if not is_script:
            yield _compiled(_Instrumenter(goal).visit(deepcopy(whole))), shared


def helper_of(source: str) -> CodeType:
    return _compiled(_Instrumenter().visit(_function_in(source)))


def _function_in(source: str) -> Any:
    return next(each for each in ast.walk(ast.parse(source)) if isinstance(each, _FUNCTIONS))


def _script_in(source: str) -> Any:
    loop, body = _parsed("while True: pass"), ast.parse(source).body
    loop.body = [each for each in body if not isinstance(each, (*_FUNCTIONS, ast.ClassDef))]
    return loop


def _may_compare(node: Any, helpers: Collection[str]) -> bool:
    match node:
        case ast.Compare(left, [sign], [right]) if isinstance(sign, _EQUALITIES):
            return not any(isinstance(each, ast.Constant) for each in (left, right))
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name in helpers
    return False


def _compiled(function: ast.FunctionDef) -> CodeType:
    function.name = "piece_"
    module = ast.Module([function], [])
    for node in ast.walk(module):  # Its statements come from several places.
        vars(node).update(lineno=1, end_lineno=1, col_offset=0, end_col_offset=0)
    return compile(module, "--call", "exec", dont_inherit=True)


def _holds(nodes: Sequence[ast.stmt | ast.expr], line: int) -> bool:
    return any(each.lineno <= line <= (each.end_lineno or 0) for each in nodes)


def _parsed(source: str) -> Any:
    return ast.parse(source).body[0]


def _told(method: str, *arguments: Any) -> ast.Call:
    given = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
    return ast.Call(_parsed(f"run_.{method}").value, given, [])


class _Instrumenter(ast.NodeTransformer):
    """Each test is told how to end if it asks about an unknown: so that the goal is reached."""

    def __init__(self, goal: int = 0) -> None:
        self._goal, self._outer, self._is_in_side_loop = goal, 0, False
        self._gates: dict[str, bool] = {}  # A gate is one wherever it is tested again.

    def visit(self, node: ast.AST) -> Any:
        match node:
            case ast.Import() | ast.ImportFrom() | ast.ClassDef() | ast.Assert():
                return ast.Pass()
            case ast.Nonlocal(names) | ast.Global(names) if self._outer < 2:
                return ast.Global(names) if self._outer else ast.Pass()
            case ast.Await(value):
                return self.visit(value)
            case ast.AnnAssign(target, _, value):
                return self.visit(ast.Assign([target], value)) if value else ast.Pass()
            case ast.Raise():
                return ast.Raise(ast.Name("ValueError", ast.Load()))
            case ast.AsyncFunctionDef() | ast.FunctionDef():
                return self._function(node)
            case ast.With(_, body) | ast.AsyncWith(_, body):
                return ast.If(ast.Constant(True), [*map(self.visit, body)], [])
            case ast.For() | ast.While():
                return self._loop(node)
            case ast.If() | ast.IfExp():
                test, node.test = self._test(node.test, *self._way(node)), ast.Constant(0)
                self.generic_visit(node)
                node.test = test
                return node
            case ast.Compare(left, [sign], [right]):
                said, name = f"the constants in {ast.unparse(node)}", type(sign).__name__
                return _told("questions.compare", said, name, *map(self.visit, (left, right)))
            case ast.BoolOp(_, [*before, last]):
                node.values = [*(self._test(each) for each in before), self.visit(last)]
                return node
            case ast.comprehension(_, items, tests):
                node.iter = _told("turns", self.visit(items))
                node.ifs = [self._test(each) for each in tests]
                return node
        return self._watched(self.generic_visit(node))

    def _watched(self, node: ast.AST) -> ast.AST:
        match node:
            case ast.Call(ast.Attribute(between, "join"), [items], []):
                return _told("join", between, items)
            case ast.keyword(None):
                node.arg = "options"
            case ast.Assign([ast.Tuple(targets)], value):
                node.value = _told("unpack", value, len(targets))
            case ast.AugAssign(target, ast.Add(), value):
                node.value = _told("append", ast.unparse(target), value)
            case ast.Assign([target, *_], value):
                while isinstance(value, ast.BinOp) and isinstance(value.op, ast.Add):
                    value.right = _told("append", ast.unparse(target), value.right)
                    value = value.left
                if isinstance(target, ast.Name):
                    node.value = _told("keep", target.id, node.value)
        return node

    def _function(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> Any:
        plain = _parsed(f"def {node.name}(): pass")
        plain.args, plain.body = node.args, node.body
        for each in ast.walk(node.args):
            vars(each)["annotation"] = None
        self._outer += 1
        self.generic_visit(plain)
        self._outer -= 1
        return plain

    def _loop(self, node: ast.For | ast.While) -> Any:
        outer, self._is_in_side_loop = self._is_in_side_loop, not _holds(node.body, self._goal)
        loop = _parsed("for _ in run_.turns():\n try: 0\n except Exception: run_.failed()")
        loop.body[0].body = [self.visit(each) for each in node.body]
        if isinstance(node, ast.For):
            is_of_rows = _ROWS.fullmatch(f"{ast.unparse(node.target)} in {ast.unparse(node.iter)}")
            items = _parsed("[0]").value if is_of_rows and not self._is_in_side_loop else node.iter
            loop.target, loop.iter.args = node.target, [self.visit(items)]
        else:
            test = self._test(node.test, not self._is_in_side_loop, node.lineno < self._goal)
            loop.iter.args = [_told("until")]
            loop.body.insert(0, ast.If(test, [ast.Pass()], [ast.Break()]))
        self._is_in_side_loop = outer
        loop.orelse = [self.visit(each) for each in node.orelse]
        if isinstance(node, ast.While):  # Its `else` runs when its test fails.
            loop.body[0].orelse[:0], loop.orelse = loop.orelse, []
        return loop

    def _way(self, choice: ast.If | ast.IfExp) -> tuple[bool, bool]:
        """How its test should end, and whether the goal is missed otherwise."""
        if _holds([choice.test], self._goal) or isinstance(choice, ast.IfExp):
            return True, _holds([choice.test], self._goal)
        if _holds(choice.body, self._goal) or _holds(choice.orelse, self._goal):
            return _holds(choice.body, self._goal), True
        is_before = choice.lineno < self._goal
        gathers = is_before and isinstance(choice.test, ast.Name)
        if self._is_in_side_loop and (gathers or isinstance(choice.body[-1], ast.Break)):
            return True, is_before
        if isinstance(choice.body[-1], _JUMPS):
            return False, is_before
        if choice.orelse and isinstance(choice.orelse[-1], _JUMPS):
            return True, is_before
        inner = (each for statement in choice.body for each in ast.walk(statement))
        return any(isinstance(each, _LOOPS) for each in inner), is_before and self._is_in_side_loop

    def _test(self, test: ast.expr, wanted: bool = False, is_gate: bool = False) -> ast.expr:
        match test:
            case ast.BoolOp(sign, values):
                return ast.BoolOp(sign, [self._test(each, wanted, is_gate) for each in values])
            case ast.UnaryOp(ast.Not() as sign, value):
                return ast.UnaryOp(sign, self._test(value, not wanted, is_gate))
        said = ast.unparse(test)
        wanted = (self._gates.setdefault if is_gate else self._gates.get)(said, wanted)
        return _told("questions.holds", self.visit(test), said, wanted, said in self._gates)
