"""Stored things as numbered changes: catching up, retries, the cache and watchers."""
