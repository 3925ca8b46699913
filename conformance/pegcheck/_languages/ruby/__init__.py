"""Ruby: the outline, and the bridge."""
