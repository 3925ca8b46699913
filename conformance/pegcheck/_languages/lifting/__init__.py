"""Makes a scorer of a Wordle's function that cannot be called, such as a handler or a component.

`pieces` and `python_pieces` cut it out, and `listing` gives the candidates. It is then run with a
stand-in for all that it does not define, by `javascript/watching.cjs` or by `watching`. They see
where the letters meet, and take for a tile whatever follows the mark of one position. So they need
to know no shape of code. What is not understood leaves a program that does not load.
"""
