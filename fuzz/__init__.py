"""Fuzzers of our own parsers and of the API. docs/hosting.md says how to run them."""
