"""The database is the truth. Memory is a cache that any process can rebuild."""
