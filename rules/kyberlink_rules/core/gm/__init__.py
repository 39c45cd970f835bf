"""The GM's hand on a roll or an effect."""
