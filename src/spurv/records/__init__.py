"""Writing, reading and verifying games."""
