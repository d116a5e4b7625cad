"""Tiles, melds, hands, and their notation."""
