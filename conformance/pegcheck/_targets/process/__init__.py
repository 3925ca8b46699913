"""Reaches a target that is a program, through its standard input and output."""
