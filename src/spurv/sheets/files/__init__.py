"""Score sheets as CSV and xlsx, and what their columns and rows mean."""
