"""What every other folder uses: errors, JSON, text, and the values that a check is made of."""
