"""Answers the pages' requests inside the browser, where there is no server. See docs/offline.md."""
