"""The tabs of the GM's panel."""
