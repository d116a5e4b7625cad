"""Programs that use spurv as its users would. `docs/training.md` runs them."""
