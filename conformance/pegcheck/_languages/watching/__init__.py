"""Makes a scorer of a piece of Python that cannot be called, by running it among unknowns.

Java is first written as Python. All of this runs in a child process, on what `lifting` cut out.
`instrumenting` prepares the piece, and `runs` runs it once: `questions` ends its tests, `calls`
makes its calls, and `record` keeps what it does. `looks` learns what stands there for each mark.
`scoring` finds where the two words go in, and whether the marks can be trusted.
"""
