"""Hosts tables and sheets, and serves the pages."""
