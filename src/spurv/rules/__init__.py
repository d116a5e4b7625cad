"""A rulebook is data: its options, and what each pattern is worth."""
