"""Games that run in a terminal."""

from pegcheck._targets.console.game import Console

__all__ = ["Console"]
