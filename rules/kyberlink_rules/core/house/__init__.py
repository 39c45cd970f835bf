"""A table's own rulings and powers."""
