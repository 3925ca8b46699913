"""The forms of `--request`: what a target is sent in place of the input document."""

from typing import Any, Literal, get_args

from msgspec import Struct

from pegcheck._notation.expressions import Inapplicable, compiled, members_named, search

_CODES = ("secretCode", "guessedCode")

ThirdArgument = Literal["", "symbolCount", "length(secretCode)"]


class Arguments(Struct, frozen=True):
    """The two codes as the arguments of a function. This is several times faster than JMESPath."""

    guess_first: bool = False
    third: ThirdArgument = ""

    @property
    def text(self) -> str:
        codes = reversed(_CODES) if self.guess_first else _CODES
        return f"[{', '.join(filter(None, [*codes, self.third]))}]"

    def apply(self, document: Any) -> Any:
        if not isinstance(document, dict):
            return search("request", self.text, document)
        secret, guess = map(document.get, _CODES)
        codes = [guess, secret] if self.guess_first else [secret, guess]
        if self.third == "length(secretCode)":
            if not isinstance(secret, list | str | dict):
                raise Inapplicable("--request cannot be applied: the secret has no length")
            return [*codes, len(secret)]
        return [*codes, document.get(self.third)] if self.third else codes


class RequestExpression(Struct, frozen=True):
    """Any other JMESPath expression."""

    text: str
    guess_first: bool = False  # It names the guess before the secret.

    def apply(self, document: Any) -> Any:
        return search("request", self.text, document)


Request = Arguments | RequestExpression


def parse_request(text: str) -> Request:
    tree = compiled("request", text).parsed
    codes = [name for name in members_named("request", text) if name in _CODES]
    guess_first = codes[:1] == ["guessedCode"]
    for third in get_args(ThirdArgument):
        arguments = Arguments(guess_first, third)
        if compiled("request", arguments.text).parsed == tree:
            return arguments
    return RequestExpression(text, guess_first)
