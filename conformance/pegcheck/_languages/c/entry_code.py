"""Writes the C that evaluates an entry: it converts the codes, and writes the result as JSON."""

import json
import re
from collections.abc import Iterator

from tree_sitter import Node

from pegcheck._core.errors import TargetError
from pegcheck._languages.analysis.syntax import child, descendants, field, items_used, text
from pegcheck._languages.c.declarations import POINTER, CType, Declarations, parse_c
from pegcheck._languages.c.entries import THIRD_ARGUMENT
from pegcheck._languages.language import CODES

_LENGTH = "pegcheck_in_guess->pegcheck_length"
_CODE_IN = {"pegcheck_secret": "secret", "pegcheck_guess": "guess", "pegcheck_copy": "guess"}
_BYTES = ("unsigned char", "signed char", "uint8_t", "int8_t")
_DEEPEST = 3
# An array of at most this many items holds counts. A longer one has an item for each position.
_MOST_COUNTS = 3


class EntryCode:
    """An entry is C statements, and then an expression or a list of them in square brackets."""

    def __init__(self, entry: str, declared: Declarations) -> None:
        self._declared = declared
        mentioned = set(re.findall(r"\w+", entry))
        unmentioned = [c for c in CODES if c not in mentioned and c in declared.globals]
        entry = "".join(f"{code} = {code}; " for code in unmentioned) + entry.strip().rstrip(";")
        statements, _, last = entry.rpartition(";")
        self._is_list = last.strip().startswith("[")
        listed = last.strip()[1:-1] if self._is_list else last
        root = parse_c(f"void f() {{ {statements}; f({listed}); }}")
        body = child(root.named_children[0], "body")
        if root.has_error or body is None or not listed.strip():
            raise TargetError(f"{entry} is not C that ends in an expression")
        *self._statements, call = body.named_children
        self._results = call.named_children[0].named_children[1].named_children
        self._variables = dict(declared.globals)
        for node in descendants(body):
            if node.type == "declaration":
                self._variables |= declared.variables(node)
        self._typed_lines: set[str] = set()  # The codes that must end as a typed line does.
        self.code_types = {code: self._code_type(code, body) for code in CODES}

    def function(self) -> str:
        lines = [
            "int pegcheck_call(const struct pegcheck_code *pegcheck_in_secret,",
            f"    const struct pegcheck_code *pegcheck_in_guess, long {THIRD_ARGUMENT}) {{",
            *(line for code in CODES for line in self._conversion(code)),
            "static __typeof__(pegcheck_guess) pegcheck_copy;",
            "__builtin_memcpy(&pegcheck_copy, &pegcheck_guess, sizeof pegcheck_copy);",
            '#line 1 "--call"',
            *map(self._rewritten, self._statements),
            *self._result_lines(),
            "return 1; }",
        ]
        return "\n".join(lines)

    def _type_of(self, node: Node) -> CType:
        inner = node.named_children[0] if node.named_children else node
        match node.type:
            case "identifier":
                return self._variables.get(text(node), CType("int"))
            case "call_expression" if text(inner) in self._declared.prototypes:
                return self._declared.prototypes[text(inner)].returns
            case "field_expression":
                members = self._declared.structs.get(self._type_of(inner).base, {})
                return members.get(field(node, "field"), CType("int"))
            case "subscript_expression" | "pointer_expression":
                return self._type_of(inner).item
            case "parenthesized_expression":
                return self._type_of(inner)
        return CType("int")

    def _code_type(self, code: str, body: Node) -> CType:
        """The type of the first parameter or variable that the code is given to."""
        for node in descendants(body):
            outer = node.parent
            if not (_is_code(node) and text(node) == code and outer and outer.parent):
                continue
            if outer.type == "assignment_expression":
                return self._type_of(outer.named_children[0])
            if outer.type == "init_declarator":
                return next(iter(self._declared.variables(outer.parent).values()))
            if prototype := self._declared.prototypes.get(field(outer.parent, "function")):
                parameters = list(prototype.parameters.items())[outer.named_children.index(node) :]
                if outer.type == "argument_list" and parameters:
                    name, kind = parameters[0]
                    body_text = self._declared.bodies.get(field(outer.parent, "function"), "")
                    if re.search(rf"\b{name}\[\w+\] *!= *'\\n'", body_text):
                        self._typed_lines.add(code)
                    return kind
        raise TargetError(
            f"the type of {code} is unknown: pass it to a function of the file, or assign it"
        )

    def _conversion(self, code: str) -> Iterator[str]:
        """Declares the code with room to spare, all zeros, so that a string has its terminator."""
        kind, name, given = self.code_types[code], f"pegcheck_{code}", f"pegcheck_in_{code}"
        form, number = f"{given}->pegcheck_form", f"{given}->pegcheck_numbers[pegcheck_i]"
        word, item = f"{given}->pegcheck_words[pegcheck_i]", f"{name}[pegcheck_i]"
        if not kind.dimensions and kind.base not in self._declared.structs:
            yield f"if ({form} != PEGCHECK_NUMBER) return 0;"
            yield f"{kind.base} {name} = {given}->pegcheck_numbers[0];"
            return
        shape, forms = f"{name}[PEGCHECK_ROOM]", "PEGCHECK_WORDS"
        if kind.base == "char" and kind.item.dimensions == (POINTER,):
            yield f"static char {name}_words[PEGCHECK_ROOM][PEGCHECK_WORD_ROOM];"
            shape, copy = f"*{shape}", f"{item} = {name}_words[pegcheck_i], PEGCHECK_WORD_ROOM"
            fill = f"if (!pegcheck_copy_word({copy}, {word})) return 0;"
        elif kind.base == "char" and len(kind.dimensions) == 2:
            shape += f"[{kind.dimensions[1]}]"
            fill = f"if (!pegcheck_copy_word({item}, sizeof {item}, {word})) return 0;"
        elif len(kind.dimensions) != 1 or kind.base in self._declared.structs:
            raise TargetError(
                f"a code cannot be passed as {kind}. Write an expression that puts it in place,"
                f" as in --call 'game.c:{kind.base} g = {{0}}; g.code = secret; check(&g, guess)'"
            )
        elif names := self._declared.enums.get(kind.base):
            quoted = ", ".join(map(c_string, names))
            yield f"static const char *const {name}_names[] = {{{quoted}, 0}};"
            yield f"static const long {name}_values[] = {{{', '.join(names)}}};"
            fill = f"int pegcheck_k = pegcheck_find_word({word}, {name}_names);"
            fill += f" if (pegcheck_k < 0) return 0; {item} = {name}_values[pegcheck_k];"
        elif kind.base == "char" or kind.base in _BYTES:
            forms = "PEGCHECK_TEXT" + " | PEGCHECK_NUMBERS" * self._holds_numbers(kind)
            fill = f"{item} = {number};"
        else:  # Digits, so that one code can be an array of int and the other a string.
            forms = "PEGCHECK_TEXT | PEGCHECK_NUMBERS"
            fill = f"{item} = {number} - ({form} == PEGCHECK_TEXT ? '0' : 0);"
            fill += f" if ({form} == PEGCHECK_TEXT && ({item} < 0 || {item} > 9)) return 0;"
        yield f"if (!({form} & ({forms}))) return 0;"
        yield f"static {kind.base} {shape}; pegcheck_clear({name}, sizeof {name});"
        yield _for_each(f"{given}->pegcheck_length", fill)
        if code in self._typed_lines:
            yield f"{name}[{given}->pegcheck_length] = '\\n';"

    def _holds_numbers(self, kind: CType) -> bool:
        """Whether an array of char may hold small numbers. In a string they would do harm."""
        as_index = re.compile(r"\w\[\s*\w+\[\w+\]\s*(- *1\s*)?\]")
        return kind.base in _BYTES or any(map(as_index.search, self._declared.bodies.values()))

    def _rewritten(self, node: Node) -> str:
        if _is_code(node):
            return f"pegcheck_{text(node)}"
        if text(node) == "copy(guess)":
            return "pegcheck_copy"
        parts = [self._rewritten(each) for each in node.children]
        code = _CODE_IN.get(parts[-1]) if node.type == "assignment_expression" else None
        if code and self._type_of(node.children[0]).is_array:
            return self._copy(parts[0], code)
        if re.fullmatch(r"length\((secret|guess)\)", text(node)):
            return _LENGTH
        if field(node, "function") == "clear" and "clear" not in self._declared.prototypes:
            return f"pegcheck_clear(&{parts[1]}, sizeof {parts[1]})"
        return text(node) if not parts or node.type.endswith("_literal") else " ".join(parts)

    def _copy(self, target: str, code: str) -> str:
        """Fills a whole array, and refuses a code that is too long for it."""
        room = f"(int)(sizeof {target} / sizeof {target}[0])"
        length = f"pegcheck_in_{code}->pegcheck_length"
        return (
            f"{{ if ({length} > {room}) return 0; pegcheck_clear({target}, sizeof {target});"
            f" __builtin_memcpy({target}, pegcheck_{code}, {length} * sizeof {target}[0]); }}"
        )

    def _result_lines(self) -> Iterator[str]:
        """Calls come first and in order, since they fill the variables that are listed."""
        values: dict[str, str] = {}
        for index, node in enumerate(self._results):
            value, kind = self._rewritten(node), self._type_of(node)
            if kind == CType("void"):
                yield f"{value};"
            elif node.type == "call_expression":
                yield f"__typeof__({value}) pegcheck_result{index} = {value};"
                value = f"pegcheck_result{index}"
            values[_label(node, index, values)] = self._put(value, kind, self._returned_items(node))
        yield _put_members(values) if self._is_list else next(iter(values.values()))

    def _returned_items(self, node: Node) -> str:
        """How many items a returned pointer leads to."""
        body = self._declared.bodies.get(field(node, "function"), "")
        returned = re.search(r"return\s*\(?(\w+)", body)
        count = items_used(body, returned[1]) if returned else None
        return str(min(count, 2) if count and count <= _MOST_COUNTS else _LENGTH)

    def _put(self, value: str, kind: CType, count: str = _LENGTH, depth: int = 0) -> str:
        members = self._declared.structs.get(kind.base)
        if kind == CType("void") or depth > _DEEPEST:
            return _raw("null")
        if kind.base == "char" and len(kind.dimensions) == 1:
            if kind.is_array:
                return f"pegcheck_put_characters({value}, sizeof {value}, {_LENGTH});"
            return f"pegcheck_put_text({value});"
        if kind.dimensions:
            index, room = f"pegcheck_i{depth}", f"(int)(sizeof {value} / sizeof {value}[0])"
            if kind.is_array:
                count = f"({room} <= {_MOST_COUNTS} || {room} < {_LENGTH} ? {room} : {_LENGTH})"
            if members is not None and not kind.is_array:
                whole = self._put(f"(*{value})", kind.item, depth=depth + 1)
            else:
                item = self._put(f"{value}[{index}]", kind.item, depth=depth + 1)
                loop = _for_each(count, f"if ({index}) {_raw(',')} {item}", index)
                whole = f"{_raw('[')} {loop} {_raw(']')}"
            return whole if kind.is_array else f"if ({value}) {{ {whole} }} else {_raw('null')}"
        if members is not None:
            puts = {k: self._put(f"{value}.{k}", t, depth=depth + 1) for k, t in members.items()}
            return _put_members(puts)
        names = self._declared.enums.get(kind.base, [])
        tests = [f"if ({value} == {name}) {_raw(json.dumps(name))} else " for name in names]
        return f"{''.join(tests)}pegcheck_put_number((long)({value}));"


def c_string(content: str) -> str:
    """JSON's escapes are C's too, as long as the text has no control characters."""
    return json.dumps(content, ensure_ascii=False).replace("?", "\\?")


def _is_code(node: Node) -> bool:
    """On the left of `=`, `secret` and `guess` are globals of the file."""
    if node.type != "identifier" or text(node) not in CODES or not node.parent:
        return False
    while node.parent and node.parent.type == "field_expression":
        node = node.parent
    outer = node.parent or node
    return not (child(outer, "left") == node and field(outer, "operator") == "=")


def _label(node: Node, index: int, taken: dict[str, str]) -> str:
    name = field(node, "function") or field(node, "field") or text(node)
    return name if name.isidentifier() and name not in taken else f"value{index + 1}"


def _raw(json_text: str) -> str:
    return f"pegcheck_put({c_string(json_text)});"


def _put_members(puts: dict[str, str]) -> str:
    members = (f"{_raw(json.dumps(name) + ':')} {{ {put} }}" for name, put in puts.items())
    return f"{_raw('{')} {_raw(',').join(members)} {_raw('}')}"


def _for_each(count: str, body: str, index: str = "pegcheck_i") -> str:
    return f"for (int {index} = 0; {index} < {count}; {index}++) {{ {body} }}"
