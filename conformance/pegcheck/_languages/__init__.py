"""A folder for each language, with its outline and its bridge, and what they share."""
