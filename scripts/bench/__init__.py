"""Benchmarks. Run `.venv/bin/python scripts/bench --help`."""
