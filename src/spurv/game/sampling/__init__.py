"""Games made from a view."""
