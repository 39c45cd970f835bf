"""A table's own Force powers: what its file may say, and the blocks that this becomes."""
