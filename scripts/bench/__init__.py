"""Benchmarks of the tactician. Run `python scripts/bench --help`."""
