"""Python: the outline, and the bridge."""
