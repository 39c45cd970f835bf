"""Benchmarks of the server. Each times two things in alternating rounds, and gives their ratio."""
