"""Games that take one guess at a time: on a console, on a server, or in an object."""
