"""What a table may switch, and the blocks from which it may make skills of its own."""
