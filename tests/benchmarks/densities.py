"""Densities that no cache has seen: as a learner types them, and as a programmer writes them."""

from collections.abc import Callable
from itertools import cycle
from random import Random
from typing import NamedTuple


class Density(NamedTuple):
    text: str
    log: Callable  # of x and a library: math, numpy or jax.numpy
    lower: float
    upper: float
    step: float

    @property
    def options(self):
        return {"density": self.text, "lower": self.lower, "upper": self.upper, "step": self.step}

    def starts(self):
        return [self.lower + share * (self.upper - self.lower) for share in (0.2, 0.3, 0.4, 0.5)]


def _posterior(a, b):
    def log(x, m):
        return a * m.log(x) + b * m.log(1 - x)

    return Density(f"x^{a} (1-x)^{b}", log, 0, 1, 0.3)


def _skewed(a, b):
    return Density(rf"x^{{{a}}} e^{{-{b}x}}", lambda x, m: a * m.log(x) - b * x, 0, 8, 1)


def _two_humps(a, b):
    def log(x, m):
        return m.log(m.exp(-((x - 1) ** 2) / a) + m.exp(-((x + 4) ** 2) / b))

    return Density(f"exp(-(x-1)^2/{a}) + exp(-(x+4)^2/{b})", log, -15, 15, 8)


def _rippled(a, b):
    def log(x, m):
        return m.log(2 + m.sin(a * x)) - m.log(1 + x**2 / b)

    return Density(rf"\frac{{2+\sin({a}x)}}{{1+x^2/{b}}}", log, -10, 10, 7)


FAMILIES = (_posterior, _skewed, _two_humps, _rippled)


def new_densities(count):
    rng = Random(count)
    for _, family in zip(range(count), cycle(FAMILIES)):
        yield family(round(rng.uniform(2, 9), 3), round(rng.uniform(2, 9), 3))
