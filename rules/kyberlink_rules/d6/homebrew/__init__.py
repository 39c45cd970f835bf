"""A table's own powers: what its file may say, and the blocks that this becomes."""
