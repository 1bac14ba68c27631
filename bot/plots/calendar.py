"""A learner's activity: a column for each week and a row for each weekday."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from bot.text import Lang, say

if TYPE_CHECKING:  # only workers load matplotlib
    from matplotlib.axes import Axes

    from bot.plots.backdrop import Backdrop

LEVELS = (1, 3, 6, 10)  # answers in a day, at which the colour deepens
_SHADES = ("#E4E7EB", "#B3D9F0", "#56B4E9", "#0072B2", "#003D61")


@lru_cache(maxsize=4)
def _blank_calendar(monday: date, weeks: int, lang: Lang) -> "tuple[Axes, Backdrop]":
    """The labels and the legend, which are the same for everyone all week."""
    from matplotlib.patches import Patch

    from bot.plots.backdrop import Backdrop
    from bot.plots.style import GROUND, new_figure

    figure = new_figure(height=2.9)
    axes = figure.add_axes((0.1, 0.13, 0.88, 0.76), frame_on=False, aspect="equal")
    axes.set(xlim=(0, weeks), ylim=(7, 0))

    sundays = [monday + timedelta(weeks=week, days=6) for week in range(weeks)]
    months = say(lang, "app.months").split()
    firsts = {week: months[day.month - 1] for week, day in enumerate(sundays) if day.day <= 7}
    axes.set_xticks([week + 0.5 for week in firsts], list(firsts.values()))
    axes.set_yticks(np.arange(0, 7, 2) + 0.5, say(lang, "app.weekdays").split()[::2])
    axes.tick_params(length=0, labeltop=True, labelbottom=False)

    labels = [say(lang, "profile.answers_a_day"), *(f"{level}+" for level in LEVELS)]
    handles = [Patch(color=shade) for shade in (GROUND, *_SHADES[1:])]
    figure.legend(handles, labels, loc="lower right", ncols=5, handlelength=1, columnspacing=1)
    return axes, Backdrop(figure)


def draw_calendar(monday: date, answers_by_day: Sequence[int], lang: Lang) -> bytes:
    from matplotlib.colors import ListedColormap

    from bot.plots.style import GROUND, encode_png

    weeks = -(-len(answers_by_day) // 7)
    levels = np.full(weeks * 7, np.nan)
    levels[: len(answers_by_day)] = np.digitize(answers_by_day, LEVELS)
    cells = levels.reshape(weeks, 7).T
    axes, backdrop = _blank_calendar(monday, weeks, lang)
    axes.pcolormesh(cells, cmap=ListedColormap(_SHADES), vmin=0, vmax=4, ec=GROUND, lw=2)
    return encode_png(backdrop.paint())
