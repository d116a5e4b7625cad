"""Games in play: a `Table` is the state, a `OpenTable` keeps one alive, and the `OpenTables` holds them."""
