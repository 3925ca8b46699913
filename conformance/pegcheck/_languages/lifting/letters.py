"""Where a function compares the letters of two words, and how it reads them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tree_sitter import Node

from pegcheck._languages import words
from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.codebase import Codebase
from pegcheck._languages.analysis.outline import (
    ITEM,
    Assign,
    Call,
    Constant,
    Expression,
    Function,
    Items,
    Member,
    Name,
    Operation,
    root_of,
    variable_of,
    walk,
)
from pegcheck._languages.analysis.syntax import ancestors, child, encloses, parts, text

_LOOP = re.compile(r"(enhanced_for|for|while|do)_statement")
_FUNCTION = re.compile(r"function_definition|(method|constructor)_declaration|lambda_expression")
_STEP = re.compile(r"(\w+) *(\+\+|(\+=|= *\1 *\+) *1);?")
_COPIES = library.KEEPS - {"charAt", "slice"}


class Letter(NamedTuple):  # How the source reads one letter, as in `tiles[i].getText()`.
    word: Expression
    at: str = ""  # The variable that has its position, unless a loop gives the letter itself.
    suffix: str = ""  # What reads it from a tile, such as `.getText()`.
    item: Expression | None = None  # The item of the word, such as `tiles[i]`.
    variable: str = ""  # The first variable that the letter is put in.


def is_function(node: Node) -> bool:
    return bool(_FUNCTION.fullmatch(node.type))


def is_loop(node: Node) -> bool:
    return bool(_LOOP.fullmatch(node.type))


def bound_by(node: Node) -> list[str]:
    """The variables of a loop, or the parameters of a function."""
    fields = ("parameters", "left", "name", "init", "condition")
    head = child(node, *fields)
    counters = _counted_by(node) if is_loop(node) else []
    if head == child(node, "condition"):
        return re.findall(r"^\(?(\w+) *<", text(head)) + counters
    return re.findall(r"[\w$]+", text(head).partition("=")[0]) + counters


def _counted_by(loop: Node) -> list[str]:
    """The variables that are set to 0 before it, and that each turn adds 1 to."""
    steps = filter(None, (_STEP.fullmatch(text(each)) for each in parts(child(loop, "body"))))
    return [e[1] for e in steps if re.search(rf"\b{e[1]} *= *0\b", text(loop.parent))]


class Letters:
    """Follows the variables of one function that are set within `scope`."""

    def __init__(self, function: Function, scope: Node | None = None) -> None:
        self.function, self.scope = function, scope

    def definitions(self, name: Expression) -> list[Expression]:
        """The values that it is given before this use."""
        limits = [*filter(None, [self.scope, self.binder(name)])]
        given = (each for each in self.function.assignments if _defines(each, name))
        return [e.value for e in given if all(encloses(limit, e.target.node) for limit in limits)]

    def definition(self, name: Expression) -> Expression | None:
        return next(reversed(self.definitions(name)), None)

    def letter(self, value: Expression | None) -> Letter | None:
        """None unless it is an item of something, at the position of a loop or of a parameter."""
        match value:
            case Name():
                found = self.letter(self.definition(value))
                return found and found._replace(variable=found.variable or text(value.node))
            case Operation("+", Constant(""), inner) | Call("charAt", [Constant(0)], inner):
                return self.letter(inner)
            case Call(name) if name in _COPIES:
                return self.letter(self._subject(value))
            case Member(whole, "[]", None):
                return None if getattr(whole, "name", "") == "range" else Letter(whole)
            case Member(whole, "[]", index) | Call(
                "charAt" | "get" | "substring", [index, *_], whole
            ):
                if whole and isinstance(index, Name) and self.is_counter(index):
                    return Letter(whole, text(index.node), item=value)
            case Call(_, arguments):  # It looks a tile up, as by its id.
                for index in (name for each in arguments for name in walk(each)):
                    if self.is_counter(index):
                        return Letter(value, text(index.node), item=value)
        tile = value.of if isinstance(value, Member) else getattr(value, "receiver", None)
        if value and tile and (found := self.letter(tile)):
            return found._replace(suffix=found.suffix + text(value.node)[len(text(tile.node)) :])
        return None

    def binder(self, name: Expression) -> Node | None:
        """The loop or the function that gives a variable its values."""
        around = ancestors(name.node) if isinstance(name, Name) and name.node else ()
        binders = (each for each in around if is_loop(each) or is_function(each))
        return next((each for each in binders if text(name.node) in bound_by(each)), None)

    def is_bound_here(self, name: Expression) -> bool:
        """Whether it stands in the head of a loop, of a comprehension or of a function."""
        if not name.node:
            return False
        binder = self.binder(name)
        is_in_clause = any(each.type == "for_in_clause" for each in ancestors(name.node))
        return is_in_clause or bool(
            binder and not encloses(child(binder, "body") or binder, name.node)
        )

    def is_counter(self, name: Expression) -> bool:
        binder = self.binder(name)
        is_position = binder and (is_loop(binder) or self._is_position(text(name.node)))
        return bool(is_position and not self.letter(name))

    def _is_position(self, parameter: str) -> bool:
        """By its name, or since a function without loops picks a letter of the secret by it."""
        item = rf"(\w+)(?:\[|\.charAt\(){re.escape(parameter)}[])](?!\[)"
        picked = [] if self.function.loops else re.findall(item, self.function.text)
        secrets = [each for each in picked if words.is_secret(each) and not words.lists_words(each)]
        return words.is_position(parameter) or bool(secrets)

    def original(self, word: Expression) -> Expression:
        """What it is a copy of, as far as the scope shows."""
        match word:
            case Items([Member(whole, "[]", None)]):
                return self.original(whole)
            case Call(name) if name in _COPIES and (subject := self._subject(word)):
                return self.original(subject)
            case Name() if len(values := self.definitions(word)) == 1 and (value := values[0]).node:
                found = self.original(value)
                return found if found is not value or isinstance(found, Name | Member) else word
        return word

    def _subject(self, call: Call) -> Expression | None:
        receiver = call.receiver
        is_class = receiver and self.function.codebase.is_class(receiver)
        if receiver and not is_class and not isinstance(receiver, Constant):
            return receiver
        return next(iter(call.arguments), None)


def _defines(assignment: Assign, name: Expression) -> bool:
    target = assignment.target
    is_same = isinstance(target, Name) and isinstance(name, Name) and target.name == name.name
    if not is_same or assignment.operator or text(target.node) != text(name.node):
        return False
    nodes = filter(None, (each.node for each in (target, *walk(assignment.value))))
    return bool(name.node and all(each.end_byte <= name.node.start_byte for each in nodes))


@dataclass(frozen=True)
class Comparison:
    """The first test of two letters for equality in a block. Its words are never copies."""

    node: Node
    letters: Letters
    scope: Node  # The block that scores one guess, or one tile.
    secret: Letter
    guess: Letter
    at: str = ""  # For a function that marks one tile: its parameter with the position.

    def is_word(self, value: Expression) -> bool:
        original = text(self.letters.original(value).node)
        return original in (text(self.secret.word.node), text(self.guess.word.node))


def comparisons(function: Function) -> list[Comparison]:
    tests: list[tuple[Node | None, Expression, Expression]] = []
    for test in function.nodes:
        match test:
            case Operation("==", Name() | Call() as a, Name() | Call() as b) if [*_searches(a, b)]:
                tests += [(test.node, *pair) for pair in _searches(a, b)]
            case Operation("==", one, two) | Call("equals" | "equalsIgnoreCase", [two], one) if one:
                tests.append((test.node, one, two))
            case Call(callee=Function(returned=[Operation("==", Member() as x, Member() as y)])):
                tests.append((test.node, _as_passed(x, test), _as_passed(y, test)))
    found = (_compared(Letters(function), node, *values) for node, *values in tests if node)
    return list({each.scope: each for each in [*filter(None, found)][::-1]}.values())


def _searches(*positions: Expression) -> Iterator[tuple[Expression, Expression]]:
    """To ask where a word has a letter is to compare its letters with that one."""
    for each in positions:
        match each:
            case Call("indexOf" | "find" | "index", [letter], word) if word:
                yield Member(word, ITEM), letter


def _as_passed(item: Member, call: Call) -> Expression:
    """The `word[i]` of a helper such as `is_green(word, i, answer)`, in its caller's names."""
    word, index = (call.argument(getattr(each, "name", "")) for each in (item.of, item.index))
    return Member(word, ITEM, index) if word and index else Constant()


def _compared(everywhere: Letters, test: Node, *values: Expression) -> Comparison | None:
    sides = [each for each in map(everywhere.letter, values) if each]
    # A loop over the guesses of a game gives whole words, and so it has none of these variables.
    names = {each.at or each.variable for each in sides}
    around = [each for each in ancestors(test) if is_loop(each) or is_function(each)]
    index = ""
    nearest = (next((e for e in around if name in bound_by(e)), None) for name in names)
    if loops := [around.index(each) for each in nearest if each and is_loop(each)]:
        outer = next(iter(around[max(loops) + 1 :]), None)
    else:
        index = sides[0].at if sides else ""
        if not (outer := next((each for each in around if index in bound_by(each)), None)):
            return None
    scope = (outer and child(outer, "body")) or [*ancestors(test)][-1]
    letters = Letters(everywhere.function, scope)
    for value in values if index else ():  # It may be given the tile, or the letter itself.
        if not letters.letter(value) and _is_one_letter(value, sides[0]):
            item = letters.original(value)
            sides.append(Letter(item, index, item=item))
    sides = [each._replace(word=letters.original(each.word)) for each in sides]
    if len({text(each.word.node) for each in sides} - {""}) != 2:
        return None
    guess, secret = sorted(sides, key=lambda each: _secrecy(each, scope, letters))
    return None if secret.suffix else Comparison(test, letters, scope, secret, guess, index)


def _is_one_letter(value: Expression, other: Letter) -> bool:
    """In `typed == answers[day]`, whole words are compared."""
    is_at_position = words.is_position(other.at) and not is_whole_word(text(value.node))
    is_list = holds_words(variable_of(other.word), value.function.codebase)
    return (is_at_position or words.is_letter(text(value.node))) and not is_list


def is_whole_word(name: str) -> bool:
    return bool(re.search("(?i)typed|word|entry|attempt", name))


def holds_words(name: str, codebase: Codebase) -> bool:
    """By its name, or since the source gives it a list of words."""
    values = (getattr(each.value, "value", None) for each in codebase.definitions(name))
    lists = (each for each in values if each and isinstance(each, tuple))
    return words.lists_words(name) or any(len(str(each[0])) > 1 for each in lists)


def _secrecy(letter: Letter, scope: Node, letters: Letters) -> tuple[bool, int, int, int]:
    """The secret is not read from tiles. Unless its name tells, three weaker signs are counted."""
    word, name, root = (
        re.escape(text(letter.word.node)),
        variable_of(letter.word),
        root_of(letter.word),
    )
    is_plain = not letter.suffix and letter.word is not letter.item
    search = rf"\b((elif|if|and|or|not) \S+ in {word}\b|{word}\.(inc|ind|cont))"
    is_searched = bool(re.search(search, text(scope)))
    given = letters.definition(letter.word) or letter.word
    is_sent = re.search(r"\brequest\.(args|form|json|body|query)\b", text(given.node))
    told = -2 if is_sent and name == "word" else words.secrecy(name)
    told = 0 if told == 1 and words.names_either_code(name) else told
    signs = is_searched + words.is_secret(name) + bool(root and root.scope != "local")
    return is_plain, told, signs, words.secrecy(name)
