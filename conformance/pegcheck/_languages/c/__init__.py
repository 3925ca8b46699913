"""C: the outline, and the bridge."""
