"""A function as the target: in a child process behind its language's bridge, or in this process."""
