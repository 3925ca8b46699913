"""Where the processes of a target run, and what they may touch."""
