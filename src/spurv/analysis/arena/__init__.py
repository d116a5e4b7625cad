"""Bots against bots. Each wall is played once with the bots in every seat."""
