"""A bot at a table of a spurv server, through the HTTP API."""
