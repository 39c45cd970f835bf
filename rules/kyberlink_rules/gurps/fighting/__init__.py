"""GURPS as the tactician sees it: how people stand, and what each action would do to them."""
