"""Groupings, waits and shanten."""
