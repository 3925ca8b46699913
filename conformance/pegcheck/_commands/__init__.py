"""What each command does. Flags and the exit status belong to `_cli`."""
