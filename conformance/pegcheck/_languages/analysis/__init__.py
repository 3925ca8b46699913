"""Reads users' source code without running it: which functions may score, and on what board."""
