"""Timing, and printing the figures."""

import time

import numpy as np


def timed(work, *arguments):
    """The seconds that a call takes."""
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def median(seconds):
    return float(np.median(seconds))


def p99(seconds):
    return float(np.percentile(seconds, 99))


def ms(seconds):
    value = 1000 * seconds
    return f"{value:,.0f} ms" if value >= 100 else f"{value:.3g} ms"


def heading(text, *columns):
    print(f"\n{text}")
    row("", *columns)


def row(label, *cells):
    print(f"  {label:<38}" + "".join(f"{cell:>14}" for cell in cells), flush=True)
