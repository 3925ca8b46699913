"""Finds where a reply stands in the text that a game shows."""
