"""Makes a scorer of a Wordle's function that cannot be called, such as a handler or a component.

There are two ways, and `listing` gives the candidates of both.

JavaScript is watched. `pieces` cuts out the whole function. `javascript/watching.cjs` runs it with
a stand-in for all that it does not define, sees where the letters meet, and takes for a tile
whatever follows the mark of one position. So it needs to know no shape of code.

Python and Java are cut down to the statements that score:
- `letters` finds the comparison, and the two words in it;
- `paints` finds the statements that give a tile its mark;
- `selection` keeps those that the paints depend on;
- `program` writes them into a template.

In both, what is not understood leaves a program that does not run.
"""
