"""Makes the cases of a run, and selects from them."""
