"""Java: the outline, and the bridge."""
