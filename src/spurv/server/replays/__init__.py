"""Replaying and reviewing a record, and trying one of its positions again."""
