"""The one clock, and what falls due as it moves."""
