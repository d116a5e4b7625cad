"""Teaches the rules: the guides, the scoring card, a first hand and a drill."""
