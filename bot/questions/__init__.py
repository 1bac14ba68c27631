"""The kinds of question. Each presents itself, reads a reply and grades it."""
