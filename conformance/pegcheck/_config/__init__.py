"""Options come in, and one frozen `Config` comes out. Every conflict is checked here."""
