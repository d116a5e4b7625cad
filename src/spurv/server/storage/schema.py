"""All database tables. Each change to them needs a file in `migrations/versions`."""

from sqlalchemy import MetaData

metadata = MetaData()
