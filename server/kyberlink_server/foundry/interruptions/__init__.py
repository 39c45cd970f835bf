"""Taking up play again: after a time away, or in a world that was copied or restored."""
