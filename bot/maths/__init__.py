"""Typed text to sympy, bounded evaluation, equivalence and display."""
