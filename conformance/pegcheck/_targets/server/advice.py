"""Tells a request that is set up wrongly from a guess that is refused, and says what to change."""

import re
from collections.abc import Iterable

from pegcheck._targets.server.request import Request, Template

_NO_SPELLING_HELPS = (401, 403, 405, 415)
_PAGE_EXPIRED = 419  # Laravel's status for a missing CSRF token.
_CSRF = re.compile(r"(?i)[cx]srf|authenticity|anti-?forgery")
_WANTS_A_SLASH = "APPEND_SLASH"  # Django's debug page, with the status 500.
_ABOUT_THE_GUESS = re.compile(r"(?i)(?<![/\w])(word|dictionary)\b")


def is_wrong_request(template: Template, status: int, said: str, has_taken_a_guess: bool) -> bool:
    if status < 400:
        return False
    if _lacks_a_token(status, said) or _WANTS_A_SLASH in said:
        return True
    if has_taken_a_guess:
        return False
    if status == 404:  # A code in the path may be spelt wrongly, and a word may be unknown.
        return "{guess" not in template.address and not _ABOUT_THE_GUESS.search(said)
    return status in _NO_SPELLING_HELPS


def advice(option: str, status: int, said: str, names: Iterable[str]) -> str:
    """`names` are the values that a request can be filled with."""
    if _WANTS_A_SLASH in said:
        return f"end the address of {option} with a slash"
    if status == 404:
        return f"there is no such address; check the path of {option}"
    if not _lacks_a_token(status, said):
        return f"check {option} and --header"
    tokens = [name for name in names if _CSRF.search(name) or name == "_token"]
    if not tokens:
        return "it wants a CSRF token. Fetch its form first, with --start 'GET URL'"
    return (
        f"it wants a CSRF token. Add {tokens[0]}={{{tokens[0]}}} to the form of {option}, or send"
        f" --header 'X-CSRF-Token: {{{tokens[0]}}}' under the name that it expects"
    )


def loses_its_body(request: Request, status: int, location: str) -> bool:
    """Whether a redirect that turns it into a GET only adds a slash."""
    path, mark, query = request.url.partition("?")
    return request.method != "GET" and status in (301, 302) and location == f"{path}/{mark}{query}"


def _lacks_a_token(status: int, said: str) -> bool:
    return status == _PAGE_EXPIRED or (status < 500 and bool(_CSRF.search(said)))
