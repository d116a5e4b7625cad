"""Backing up, restoring, moving and pruning a database."""
