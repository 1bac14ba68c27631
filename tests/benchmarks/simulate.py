"""`/simulate` on a new density, from the interaction to the PNG received, beside two scripts."""

import asyncio
import io
import logging

import arviz
import matplotlib.pyplot as plt
import numpy as np
from arviz_stats.base import array_stats

from tests.benchmarks.densities import new_densities
from tests.benchmarks.peers import by_emcee, by_hand
from tests.benchmarks.serving import has_picture, seconds_to_answer, serving, working_folder
from tests.benchmarks.timing import heading, median, ms, row, timed

DRAWS, LAGS, RUNS = 5000, 40, 40


def _draw_truth(axes, density):
    x = np.linspace(density.lower, density.upper, 402)[1:-1]
    heights = np.exp(density.log(x, np))
    axes.plot(x, heights / np.trapezoid(heights, x), color="black")


def _png(figure):
    figure.savefig(file := io.BytesIO(), format="png")
    plt.close(figure)
    return file.getvalue()


def _panels():
    figure, panels = plt.subplot_mosaic("TTT;HHL")
    return figure, *panels.values()


def hand_written(density):
    chains = by_hand(density, DRAWS)
    numbers = [
        *(chains.mean(), chains.std(), np.quantile(chains, [0.025, 0.5, 0.975])),
        *(array_stats.rhat(chains), array_stats.mcse(chains), array_stats.ess(chains)),
        array_stats.ess(chains, method="tail", prob=0.05),
    ]
    figure, traces, histogram, lags = _panels()
    traces.plot(chains.T)
    traces.set(title="Traces", xlabel="Iteration", ylabel="x")
    histogram.hist(chains.ravel(), bins=40, density=True)
    histogram.set(title="Draws and true density", xlabel="x")
    _draw_truth(histogram, density)
    lags.plot(array_stats.autocorr(chains)[:, : LAGS + 1].T)
    lags.set(title="Autocorrelation", xlabel="Lag")
    return numbers, _png(figure)


def emcee_and_arviz(density):
    chains = by_emcee(density, DRAWS)
    data = arviz.convert_to_inference_data({"x": chains})
    figure, traces, histogram, lags = _panels()
    arviz.plot_trace(data, axes=np.array([[histogram, traces]]))
    _draw_truth(histogram, density)
    arviz.plot_autocorr(data, max_lag=LAGS, combined=True, ax=lags)
    return arviz.summary(data), _png(figure)


async def main(folder):
    plt.switch_backend("agg")
    logging.disable(logging.WARNING)
    scripts = {"loop + arviz-stats + matplotlib": hand_written, "emcee + ArviZ": emcee_and_arviz}
    seconds = {name: [] for name in ("mhquiz", *scripts)}
    async with serving(folder) as (discord, _):
        ada = discord.user("Ada")
        for density in new_densities(RUNS + 4):
            run = discord.command(ada, "simulate", **density.options)
            seconds["mhquiz"].append(await seconds_to_answer(discord, run))
            assert has_picture(run)
            for name, script in scripts.items():
                seconds[name].append(timed(script, density))
    heading(f"/simulate, 4 × {DRAWS:,}, {RUNS} new densities", "median", "× mhquiz")
    medians = {name: median(times[-RUNS:]) for name, times in seconds.items()}
    for name, middle in medians.items():
        row(name, ms(middle), f"{middle / medians['mhquiz']:.1f}")


if __name__ == "__main__":
    with working_folder() as folder:
        asyncio.run(main(folder))
