"""The part of Java's library that scorers use. Anything else raises, so nothing is guessed."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from pegcheck._languages.watching.unknowns import Char, Unknown


class Text(str):
    """Java's `==` tells it from an equal one, so each is an object of its own."""

    def __add__(self, other: Any) -> "Text":
        return Text(f"{self}{other!s}")

    def __radd__(self, other: Any) -> "Text":
        return Text(f"{other!s}{self}")


class Builder(list[Any]):
    def __str__(self) -> str:
        return "".join(map(str, self))


literal = cache(Text)


def char(value: Any) -> Any:
    if isinstance(value, Unknown):
        return value
    return Char(ord(value) if isinstance(value, str) else value)


def chars(text: Any) -> Any:
    return text if isinstance(text, Unknown) else list(map(char, str(text)))


def array(fill: Any, *sizes: range) -> Any:
    return [array(fill, *sizes[1:]) for _ in sizes[0]] if sizes else fill


def index(at: Any) -> Any:
    """A negative one does not count from the end."""
    if isinstance(at, int) and at < 0:
        raise IndexError(at)
    return at


def put(whole: Any, key: Any, value: Any) -> Any:
    whole[key] = value
    return value


def _text(value: Any = "") -> Any:
    if isinstance(value, Unknown):
        return value
    return Text("".join(map(str, value)) if isinstance(value, list) else value)


def _find(whole: Any, part: Any, start: int = 0) -> int:
    if isinstance(whole, str | Builder):
        return str(whole).find(str(part), max(start, 0))
    return int(whole.index(part)) if part in whole else -1


def _slice(text: Any, start: int, stop: Any = None) -> Any:
    if isinstance(text, Unknown):
        return Text().join(map(str, text[start : stop or len(text)]))
    if not 0 <= start <= (len(text) if stop is None else stop) <= len(text):
        raise IndexError(start)
    return str(text)[start:stop]


def _splice(whole: Any, start: int, stop: int, items: Any) -> Any:
    whole[index(start) : stop] = items
    return whole


def _as_list(*items: Any) -> Any:
    if len(items) != 1 or not isinstance(items[0], list | Unknown):
        return list(items)
    if any(isinstance(each, int) for each in items[0]):
        raise TypeError("an int[] or a char[] would be the list's only item")
    return items[0]


def _replace(whole: Any, old: Any, new: Any) -> Any:
    is_key = type(whole) is dict and old in whole
    return put(whole, old, new) if is_key else str.replace(whole, str(old), str(new))


def _remove(whole: Any, value: Any) -> bool:
    if is_there := value in whole:
        whole.pop(value) if isinstance(whole, dict) else whole.remove(value)
    return is_there


def _add(whole: Any, *given: Any) -> bool:
    size = len(whole)
    whole.add(*given) if isinstance(whole, set) else whole.insert(*[size, *given][-2:])
    return len(whole) > size


_BY_INDEX = ((list, int), (list, Char))
# These work on an unknown too.
_ON_ANY: dict[str, Callable[..., Any]] = {
    "charAt": lambda text, at: char(text[index(at)]),
    "length": len,
    "size": len,
    "substring": _slice,
    "toCharArray": chars,
    "chars": chars,
    "set": lambda whole, at, value: put(whole, index(at), value),
    "put": put,
    "get": lambda whole, key: whole.get(key) if type(whole) is dict else whole[index(key)],
    "Arrays.fill": lambda whole, value: [put(whole, at, value) for at in range(len(whole))],
}
_METHODS: dict[str, Callable[..., Any]] = {
    **_ON_ANY,
    **dict.fromkeys(("String", "toString", "String.valueOf", "Character.toString"), _text),
    **dict.fromkeys(("Character.valueOf", "Integer.valueOf", "charValue", "boxed"), lambda e: e),
    **dict.fromkeys(("Arrays.asList", "List.of"), _as_list),
    **dict.fromkeys(("ArrayList", "LinkedList"), lambda e=(): [] if type(e) is int else list(e)),
    **dict.fromkeys(
        ("stream", "Arrays.stream", "List.copyOf", "toList", "toArray"), lambda e, *_: list(e)
    ),
    **dict.fromkeys(("StringBuilder", "StringBuffer"), lambda text="": Builder(chars(text))),
    **dict.fromkeys(("HashMap", "LinkedHashMap", "TreeMap", "Hashtable"), dict),
    **dict.fromkeys(("map", "mapToObj"), lambda items, each: list(map(each, items))),
    **dict.fromkeys(("HashSet", "TreeSet"), set),
    "clone": lambda whole: whole.copy(),
    "Arrays.copyOf": lambda whole, size: [whole[at] for at in range(size)],
    "Arrays.toString": lambda whole: f"[{', '.join(map(str, whole))}]",
    "Collections.nCopies": lambda size, value: [value] * size,
    "Collections.frequency": lambda whole, value: list(whole).count(value),
    "Math.min": min,
    "String.format": lambda form, *e: re.sub(r"%[cd]", "%s", form) % tuple(map(str, e)),
    "String.join": lambda between, items: between.join(map(str, items)),
    "Character.toUpperCase": lambda e: char(str(e).upper()),
    "Character.toLowerCase": lambda e: char(str(e).lower()),
    **dict.fromkeys(("Character.isLetter", "Character.isAlphabetic"), lambda e: str(e).isalpha()),
    "toUpperCase": lambda text, *_: str.upper(text),
    "toLowerCase": lambda text, *_: str.lower(text),
    "trim": str.strip,
    "isEmpty": lambda whole: len(whole) == 0,
    "split": lambda text, between: [Text(each) for each in re.split(between, text) if each],
    "matches": lambda text, pattern: bool(re.fullmatch(pattern, text)),
    "indexOf": _find,
    "lastIndexOf": lambda text, part: str.rfind(text, str(part)),
    "replace": _replace,
    "replaceFirst": lambda text, old, new: re.sub(old, new, text, count=1),
    "replaceAll": lambda text, old, new: re.sub(old, new, text),
    "append": lambda whole, more: _splice(whole, len(whole), len(whole), map(char, str(more))),
    "setCharAt": put,
    "deleteCharAt": lambda whole, at: _splice(whole, at, at + 1, []),
    "add": _add,
    "remove": _remove,
    "removeAt": lambda e, i: e.pop(index(i)) if (type(e), type(i)) in _BY_INDEX else _remove(e, i),
    "clear": lambda whole: whole.clear(),
    "getOrDefault": dict.get,
    "putIfAbsent": lambda e, key, new: e[key] if key in e else e.update({key: new}),
    "merge": lambda e, key, new, join: put(e, key, join(e[key], new) if key in e else new),
}
WORDS: Sequence[Callable[[str], Any]] = (Text, chars, lambda word: list(map(Text, word)))
LETTERS: Sequence[Callable[[str], Any]] = (Text, char)


def call(name: str, *given: Any) -> Any:
    """A method's object comes first. A constructor and a static method go by their class."""
    is_method = name[0].islower() and isinstance(given[0], Unknown)
    if is_method and not (name in _ON_ANY and (given[1:] or name != "get")):
        return getattr(given[0], name.replace("removeAt", "remove"))(*given[1:])
    result = _METHODS[name](*given)
    return Text(result) if type(result) is str else result
