"""Benchmarks of the server and the tactician. Run `python scripts/bench --help`."""
