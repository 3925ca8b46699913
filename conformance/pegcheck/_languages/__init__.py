"""A folder for each language, with its outline and its bridge, and what they share."""

# The table of languages and `calling` import each other, and only this order resolves that.
from pegcheck._languages import calling as calling
