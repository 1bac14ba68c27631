"""Metropolis-Hastings itself.

A point in one dimension is a float. A point in two is the complex number x + iy, so that one loop
walks both. The random numbers are drawn beforehand, which is several times faster than drawing them
one by one, and lets a grader run the engine on the same numbers as a learner's code.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Points = NDArray[Any]  # float64 or complex128
LogDensity = Callable[[Any], float]


class Chain(NamedTuple):
    """One entry per iteration. The start is not among the draws."""

    draws: Points
    proposals: Points
    accepted: NDArray[np.bool_]


def run_chain(
    log_p: LogDensity,
    start: complex,
    noise: ArrayLike,
    uniforms: ArrayLike,
    *,
    multiplicative: bool = False,
    hastings: bool = True,
) -> Chain:
    """Walk from `start`, proposing θ + noise, or θ·exp(noise) if `multiplicative`.

    `log_p` is ln p(θ) short of any constant, and -inf outside the support.
    """
    noise = np.asarray(noise)
    with np.errstate(divide="ignore", over="ignore"):
        jumps = np.exp(noise) if multiplicative else noise
        # Move when u < r. In logs, with the part of r that is known beforehand taken to the left:
        # ln u − ln[q(θ | θ′)/q(θ′ | θ)] < ln p(θ′) − ln p(θ).
        hurdles = np.log(uniforms) - log_correction(noise, multiplicative and hastings)

    here, log_here = start, log_p(start)
    recorded = [start]
    for jump, hurdle in zip(jumps.tolist(), hurdles.tolist(), strict=True):
        there = here * jump if multiplicative else here + jump
        log_there = log_p(there)
        if hurdle < log_there - log_here:
            here, log_here = there, log_there
        recorded.append(here)  # After a rejection, the old point is recorded again.

    path = np.fromiter(recorded, np.result_type(start, jumps, float), len(recorded))
    with np.errstate(over="ignore", invalid="ignore"):
        proposals = path[:-1] * jumps if multiplicative else path[:-1] + jumps
    return Chain(path[1:], proposals, path[1:] == proposals)


def log_correction(noise: Points, corrected: bool) -> Points:
    """The log of the Hastings factor, which for θ′ = θ·exp(noise) is θ′/θ, and otherwise 1."""
    return noise if corrected else np.zeros(noise.shape)
