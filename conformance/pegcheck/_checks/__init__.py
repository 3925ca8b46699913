"""`run`, `play` and `verify`. They differ only in how they get their observations."""
