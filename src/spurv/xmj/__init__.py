"""Seats a bot at a server of xmj, the program in Debian's package mah-jong."""
