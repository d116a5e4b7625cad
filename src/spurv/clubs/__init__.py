"""A club: its members, their seating and their standings."""
