"""Games that run in a terminal."""

from pegcheck._games.console.game import Console

__all__ = ["Console"]
