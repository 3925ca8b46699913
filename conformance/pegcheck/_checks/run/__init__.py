"""The runner: it asks a target, judges the replies and keeps count."""
