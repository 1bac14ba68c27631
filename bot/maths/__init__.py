"""Typed maths: reading it into sympy, evaluating it within bounds, comparing it and showing it."""

from bot.maths.display import format_number
from bot.maths.equivalence import equivalent
from bot.maths.expressions import evaluate, parse, substitute, to_latex, to_text
from bot.maths.inline import latex_to_unicode
from bot.maths.reading import Reading, read, read_density

__all__ = [
    "Reading",
    "equivalent",
    "evaluate",
    "format_number",
    "latex_to_unicode",
    "parse",
    "read",
    "read_density",
    "substitute",
    "to_latex",
    "to_text",
]
