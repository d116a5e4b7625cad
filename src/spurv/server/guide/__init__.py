"""The rule pages: guides, scoring cards, a first hand and a drill."""
