"""A table's people, clock and pace. Nothing here does I/O, and time is an argument."""
