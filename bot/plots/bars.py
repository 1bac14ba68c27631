"""Horizontal bars, each under its own label, which leaves long labels room on a phone."""

from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import east_asian_width

_LABEL_COLUMNS = 60


class Bar(NamedTuple):
    label: str
    share: float  # of the full width
    caption: str
    stressed: bool = False


def _fitted(label: str) -> str:
    columns = 0
    for index, character in enumerate(label := " ".join(label.split())):
        columns += 2 if east_asian_width(character) in "WF" or character.isupper() else 1
        if columns > _LABEL_COLUMNS:
            return label[:index] + "…"
    return label


def draw_bars(title: str, bars: Sequence[Bar]) -> bytes:
    from bot.plots.style import BLUE, FAINT, ORANGE, new_figure, to_png  # only in workers

    height = 0.6 + 0.52 * len(bars)
    figure = new_figure(height)
    figure.text(0.03, 1 - 0.15 / height, _fitted(title), fontsize=13, va="top")
    axes = figure.add_axes((0.03, 0.1 / height, 0.94, 1 - 0.6 / height))
    axes.set(xlim=(0, 1.16), ylim=(len(bars) - 0.75, -0.75))
    axes.set_axis_off()
    rows = range(len(bars))
    axes.barh(rows, 1, height=0.36, color=FAINT)
    colours = [ORANGE if bar.stressed else BLUE for bar in bars]
    axes.barh(rows, [bar.share for bar in bars], height=0.36, color=colours)
    for row, bar in enumerate(bars):
        axes.text(0, row - 0.22, _fitted(bar.label), va="bottom")
        axes.text(1.16, row, bar.caption, ha="right", va="center")
    return to_png(figure)
