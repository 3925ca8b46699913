"""Tells a request that is set up wrongly from a guess that is refused, and says what to change."""

import re
from collections.abc import Iterable

from pegcheck._targets.server.request import Template

_NO_SPELLING_HELPS = (401, 403, 405, 415)
_PAGE_EXPIRED = 419  # Laravel's status for a missing CSRF token.
_NOT_NOW = (408, *range(502, 600))  # A gateway or a busy server, and not the game.
_ABOUT_ACCESS = re.compile(r"(?i)rate.?limit|too many requests|quota|token (has |is )?expired")
_CSRF = re.compile(r"(?i)[cx]srf|authenticity|anti-?forgery")
_WANTS_A_SLASH = "APPEND_SLASH"  # Django's debug page, with the status 500.
_ABOUT_THE_GUESS = re.compile(r"(?i)(?<![/\w])(word|dictionary)\b")


def advice(
    template: Template, status: int, said: str, names: Iterable[str], has_taken_a_guess: bool
) -> str:
    """Empty if the error may be about the guess. `names` are what a request can be filled with."""
    option, is_start = template.option, template.option == "--start"
    if _WANTS_A_SLASH in said:
        return f"end the address of {option} with a slash"
    if status == _PAGE_EXPIRED or (status < 500 and _CSRF.search(said)):
        token = next((name for name in names if _CSRF.search(name) or name == "_token"), None)
        if not token:
            return "it wants a CSRF token. Fetch its form first, with --start 'GET URL'"
        return (
            f"it wants a CSRF token. Add {token}={{{token}}} to the form of {option}, or send"
            f" --header 'X-CSRF-Token: {{{token}}}' under the name that it expects"
        )
    if status in _NOT_NOW or (status < 500 and _ABOUT_ACCESS.search(said)):
        return "that is no refusal, but about access or a gateway; lift its limits, or try again"
    if has_taken_a_guess and not is_start:
        return ""
    # A code in the path may be spelt wrongly, and a word may be unknown.
    if status == 404 and not ("{guess" in template.address or _ABOUT_THE_GUESS.search(said)):
        return f"there is no such address; check the path of {option}"
    return f"check {option} and --header" if is_start or status in _NO_SPELLING_HELPS else ""
