"""Makes a scorer of a piece of Python that cannot be called, by running it among unknowns.

Java is first written as Python. All of this runs in a child process, on what `lifting` cut out.
`instrumenting` prepares the piece, `unknowns` runs it, `looks` learns what it leaves behind for
each mark, and `scoring` finds where the two words go in and whether the marks can be trusted.
"""
