"""Learns how a function is called, from codes on which the common faults are invisible.

`context` lists the ways to call it, `probing` tries them, `ways` has the chooser read what each
gave, and `choice` picks one. `messages` and `advice` put the outcome into words.
"""
