"""Looking at hands and at bots."""
