"""The GM's panel: its window, and a file for each tab. The module asks for it as `gm_screen`."""
