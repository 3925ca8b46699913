"""Reads and writes users' files: records, baselines and run files."""
