"""Patterns, the scorer, and payment."""
