"""From a request's plain values to what a page draws. It needs the standard library alone."""
