"""What calibration knows before it calls the function."""

from dataclasses import dataclass

from pegcheck._core.profile import Profile
from pegcheck._languages.calling import Signature
from pegcheck._notation.alphabet import Names
from pegcheck._notation.convention import Convention


@dataclass(frozen=True)
class FromSource:
    """What was read from the source. The defaults are the classic board, for a named function."""

    length: int = 4
    symbols: int = 6
    alphabets: tuple[Names, ...] = ()
    is_found: bool = False  # pegcheck chose this way to call it, so the choice may be to blame.
    order_known: bool = True  # False if secret and guess were put into its expression by guess.
    seconds: float = 20  # For all the probes.
    is_last_try: bool = True  # If not, a function that fits nothing is not yet taken to be wrong.


@dataclass(frozen=True)
class Context:
    signature: Signature
    given: Convention
    profile: Profile
    stated: frozenset[str]  # The options that the user gave.
    source: FromSource
    own_alphabets: tuple[Names, ...]  # The lists of symbols that stand in the function's file.

    @property
    def is_pinned(self) -> bool:
        """Whether the user has said so much that a function that fits nothing is simply wrong."""
        is_sure = self.source.is_last_try and not self.source.is_found
        return is_sure and {"alphabet", "code_as", "result"} <= self.stated
