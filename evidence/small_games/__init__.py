"""Small games, right or with one fault, written from independent choices."""
