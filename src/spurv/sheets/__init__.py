"""Score sheets for real tiles, and their files."""
