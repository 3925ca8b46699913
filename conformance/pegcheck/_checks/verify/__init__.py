"""Checks recorded answers: reads the rows of a file, and judges each."""
