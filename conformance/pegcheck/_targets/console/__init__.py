"""Games that run in a terminal."""

from pegcheck._targets.console.starting import Console

__all__ = ["Console"]
