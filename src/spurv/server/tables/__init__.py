"""Games in play: the tables that this process has open, and their routes."""
