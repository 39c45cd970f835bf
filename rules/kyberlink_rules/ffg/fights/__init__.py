"""The game as the tactician sees it. Nothing here names a power: it all comes from the blocks."""
