"""Choosing what NPCs do, and fighting encounters out, through the core's interface alone."""
