"""What the draws say about one variable, beside what quadrature says."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from bot.mcmc.sampler import Floats
from bot.mcmc.target import Target

_LEVELS = (0.025, 0.5, 0.975)


@dataclass(frozen=True)
class Estimates:
    """None stands for a moment that does not exist."""

    mean: float | None
    sd: float | None
    low: float  # of the central 95% interval
    median: float
    high: float


@dataclass(frozen=True)
class Summary:
    """None stands for a diagnostic that means nothing, because a chain never moved."""

    name: str
    found: Estimates
    true: Estimates | None
    rhat: float | None = None
    ess_bulk: float | None = None
    ess_tail: float | None = None
    mcse: float | None = None  # of the mean


def _statistics() -> Any:
    from arviz_stats.base import array_stats  # It brings scipy, which only workers should load.

    return array_stats


def _standardised(draws: Floats) -> Floats:
    """arviz takes any chain narrower than 1e-15 for a constant."""
    return (draws - draws.mean()) / (draws.std() or 1)


def bulk_ess(draws: Floats) -> float | None:
    """For a frozen chain arviz gives the full sample size, which is the opposite of the truth."""
    if not np.ptp(draws, axis=1).all():
        return None
    return float(_statistics().ess(draws, method="bulk"))


def autocorrelation(draws: Floats, lags: int) -> Floats:
    """A row for each chain, from lag 0. A frozen chain is perfectly correlated."""
    rows = [
        _statistics().autocorr(_standardised(row)) if np.ptp(row) else np.ones(len(row))
        for row in draws[:, :50_000]
    ]
    return np.array(rows)[:, : lags + 1]


def true_estimates(target: Target) -> list[Estimates]:
    """For each variable, by quadrature."""
    return [
        Estimates(m.mean, m.sd, *(float((target.line or m).quantile(q)) for q in _LEVELS))
        for m in target.marginals
    ]


def summarise(name: str, draws: Floats, true: Estimates | None) -> Summary:
    """Summarise draws that have a row for each chain."""
    sd = float(draws.std(ddof=1))
    found = Estimates(float(draws.mean()), sd, *np.quantile(draws, _LEVELS).tolist())
    if (ess := bulk_ess(draws)) is None:
        return Summary(name, found, true)

    statistics, scaled = _statistics(), _standardised(draws)
    # A lone chain is compared with itself: its first half against its second.
    chains = scaled if len(scaled) > 1 else scaled[0, : scaled.size // 2 * 2].reshape(2, -1)
    with np.errstate(all="ignore"):
        rhat = float(statistics.rhat(chains, method="rank"))
        ess_tail = float(statistics.ess(scaled, method="tail", prob=0.05))
        mcse = float(statistics.mcse(scaled, method="mean")) * sd
    has_error_bar = true is None or true.sd is not None
    return Summary(
        name,
        found,
        true,
        rhat if math.isfinite(rhat) else None,
        ess,
        ess_tail,
        mcse if has_error_bar else None,
    )
