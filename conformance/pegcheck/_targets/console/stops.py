"""Why a game has stopped printing."""

from enum import Enum

MAX_OUTPUT = 256 * 1024  # In bytes, between one typed line and the next.


class WaitEnd(Enum):
    """Each value says what the game did."""

    WAITING = "asked for a line"
    EXITED = "exited with status {status}"
    HUNG = "neither asked for a line nor ended within {seconds:g} s"
    ASLEEP = "printed nothing and did no work for {seconds:g} s"
    FLOODED = f"printed more than {MAX_OUTPUT // 1024} KiB without asking for a line"
