"""Judges replies, counts the results, and keeps track of the faults that fit them."""
