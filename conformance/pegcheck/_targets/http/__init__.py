"""Reaches a target that is a server."""
