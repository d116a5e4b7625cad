"""Alembic's migrations. A file's name starts with its revision, four digits."""
