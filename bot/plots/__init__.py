"""Figures and typeset formulas, as bytes."""
