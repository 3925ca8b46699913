"""Learns how a function is called, from codes on which the common faults are invisible.

`context` lists the ways to call it, `probing` tries them, and `ways` reads what each gave
and picks one. `messages` puts the outcome into words.
"""
