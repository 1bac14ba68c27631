"""SQLite: the schema, its migrations and every query."""
