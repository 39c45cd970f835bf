"""A character's sheet as the rules get it: what was read, with the GM's changes on top."""
