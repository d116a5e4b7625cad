"""What each page shows, from its query's plain values. `web/rendering.py` makes HTML of it."""
