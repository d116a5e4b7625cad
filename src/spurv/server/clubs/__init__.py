"""Clubs: their seasons, evenings and tournaments."""
