"""Learns how a function is called, from codes on which the common faults are invisible.

`context` lists the ways to call it, `probing` tries them, and `ways` reads what each gave
and picks one. `learnt` puts it into words, and `messages` says why there is none.
"""
