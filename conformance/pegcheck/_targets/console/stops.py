"""Why a game has stopped printing."""

from enum import Enum, auto

MAX_OUTPUT = 256 * 1024  # In bytes, between one typed line and the next.


class WaitEnd(Enum):
    WAITING = auto()
    EXITED = auto()
    HUNG = auto()
    ASLEEP = auto()  # It neither prints nor uses the processor.
    FLOODED = auto()
