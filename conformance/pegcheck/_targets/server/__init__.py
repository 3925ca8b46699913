"""A game on a server."""
