"""The hand scorer, for people with real tiles."""
