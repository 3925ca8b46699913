"""JavaScript, TypeScript and web pages: the outline, and the bridge."""
