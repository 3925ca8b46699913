"""Makes a scorer of a piece of Python, or of Java written as Python, by running it among unknowns.

In a child process, `instrumenting` prepares what `lifting` cut out, and `runs` runs it: `questions`
ends its tests, `calls` makes its calls, and `record` keeps what it does. `looks` learns the marks
from that. `scoring` finds where the two words go in, and whether the marks can be trusted, and
`outlets` whether they leave the piece.
"""
