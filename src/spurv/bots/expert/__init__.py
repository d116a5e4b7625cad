"""The bot that plays for points. `docs/expert.md` describes its method."""
