"""Lesson files: their schema, loading, checking and importing."""
