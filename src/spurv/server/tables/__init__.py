"""Games in play: a `Table` is the state, a `Room` keeps one alive, and the `Hall` holds them."""
