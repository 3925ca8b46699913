"""A game in a browser, driven with Playwright."""
