"""Calls a function in the ways that may suit it, until one is learnt."""
