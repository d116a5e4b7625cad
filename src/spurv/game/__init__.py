"""The engine. It has no clock and no I/O, and chance enters only in `Game.deal`."""
