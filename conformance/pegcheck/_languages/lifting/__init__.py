"""Lifts a Wordle's scoring out of a function that cannot be called, into a program of its own.

`letters` finds the two words, `paints` the statements that colour a tile, `selection` what those
depend on, `gates` what must hold for them to run, and `outside` what they use from elsewhere.
`program` writes it. What is not understood leaves a program that does not run.
"""
