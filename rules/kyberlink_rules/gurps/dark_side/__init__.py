"""The dark side: its ledger, and what can be done with it or about it."""
