"""What stands for all that a piece does not make itself: the window, the request, the game."""

import operator
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from pegcheck._languages import words

if TYPE_CHECKING:
    from pegcheck._languages.watching.runs import Rehearsal

NUMBER = re.compile(r"(?:(?<!\w)-)?\d+")
KEYBOARD = re.compile(r"(?i)key(?!word)|tecl|touche|tastatur|tastier|alphabet")
_PRIVATE_USE = range(0xF0000, 0xFFFFE)


class Char(int):
    """A character of Java, which is a number too."""

    def __str__(self) -> str:
        return chr(self)


def is_letter(value: Any) -> bool:
    return isinstance(value, str | Char) and len(str(value)) == 1 and str(value).isalpha()


def is_by_letter(value: Any) -> bool:
    return value.by_letter_ if isinstance(value, Unknown) else is_letter(value)


@lru_cache(maxsize=2**14)
def general(path: str) -> str:
    """What the paths of all the tiles have in common."""
    return re.sub(NUMBER, "0", path)


def is_symbol(value: Any) -> bool:
    """Whether it is a constant, such as a colour or `Mark.EXACT.value`."""
    if isinstance(value, Unknown) and value.name_ in ("value", "name"):
        value = value.owner_
    return isinstance(value, Unknown) and _names_a_constant(value.name_)


@cache
def _names_a_constant(name: str) -> bool:
    is_word = re.search("(?i)word$|answer|secret|solution|target|guess$", name)
    return (name[:1].isupper() or words.is_colour(name)) and not is_word


def _arithmetic(sign: Callable[[Any, Any], Any], is_right: bool = False) -> Callable[..., Any]:
    def result(self: "Unknown", other: Any) -> Any:
        pair = (other, self) if is_right else (self, other)
        if isinstance(other, str) and sign is operator.add:
            return sign(*(str(each) if each is self else each for each in pair))
        number, numbers = 0, (getattr(each, "number_", each) for each in pair)
        with suppress(ArithmeticError, TypeError):
            number = int(sign(*numbers))
        path = f"{sign.__name__}({','.join(map(self.run_.record.shown, pair))})"
        return Unknown(self.run_, path, number_=number, by_letter_=self.by_letter_)

    return result


class Unknown:
    """It goes by its path, such as `self.tiles[2].text`. Its own names end in _, to hide none."""

    run_: "Rehearsal"
    path_: str
    name_: str = ""  # The last in its path, unless an index or a call follows that.
    owner_: "Unknown | None" = None
    number_: int = 0  # What it counts as in an index.
    by_letter_: bool = False  # Whether a letter picks it, as in a keyboard or a tally.
    is_new_: bool = False  # Whether it is just made, or an unknown picks it, such as the row.

    def __init__(self, run: "Rehearsal", path: str, **own: Any) -> None:
        self.__dict__.update(own, run_=run, path_=path)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name.endswith("__"):
            raise AttributeError(name)
        return self.run_.value(f"{self.path_}.{name}", name, self)

    def __setattr__(self, name: str, value: Any) -> None:
        if self.by_letter_:
            channel = re.sub(r"\b\w\b", "", f"letter {self.path_}")
            self.run_.record.events[channel].append(str(value))
        else:
            self.run_.store(f"{self.path_}.{name}", value)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice):
            start, stop = (operator.index(each or 0) for each in (key.start, key.stop))
            return [self[each] for each in range(start, stop)] or self
        return self.run_.value(self.path_to_(key), "", self, [key])

    def path_to_(self, key: Any) -> str:
        if isinstance(key, str) and key[1:] and key.isidentifier():
            return f"{self.path_}.{key}"
        return f"{self.path_}[{self.run_.record.shown(getattr(key, 'number_', key))}]"

    def __setitem__(self, key: Any, value: Any) -> None:
        if not (self.by_letter_ or is_by_letter(key)):
            self.run_.store(self.path_to_(key), value)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self.run_.call(self, arguments, options)

    def __len__(self) -> int:
        return self.run_.piece.length

    def __iter__(self) -> Iterator[Any]:
        return (self[each] for each in range(len(self)))

    def __bool__(self) -> bool:
        return bool(self.run_.questions.holds(self, general(self.path_)))

    def __index__(self) -> int:
        if self.by_letter_:
            raise ValueError(f"it counts with {self.path_}")
        return self.number_

    def __str__(self) -> str:
        """One character, by which it is known again in a text."""
        character = _PRIVATE_USE[zlib.crc32(self.path_.encode()) % len(_PRIVATE_USE)]
        self.run_.record.in_texts[character] = self
        return chr(character)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Unknown) and self.path_ == other.path_

    def __hash__(self) -> int:
        return hash(self.path_)

    __add__, __radd__ = _arithmetic(operator.add), _arithmetic(operator.add, True)
    __sub__, __rsub__ = _arithmetic(operator.sub), _arithmetic(operator.sub, True)
    __mul__, __rmul__ = _arithmetic(operator.mul), _arithmetic(operator.mul, True)
    __truediv__ = __floordiv__ = _arithmetic(operator.floordiv)
    __copy__ = __deepcopy__ = lambda self, *_: self
    __lt__ = __le__ = __gt__ = __ge__ = _arithmetic(operator.lt)
    __mod__, __or__ = _arithmetic(operator.mod), _arithmetic(operator.or_)
