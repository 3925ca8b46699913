"""Finds where a reply stands in the text that a game shows."""

from pegcheck._learning.text.candidates import text_readers

__all__ = ["text_readers"]
