"""Distance, sight, movement, and where the Force is strong or absent."""
