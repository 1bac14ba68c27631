"""A lesson's figures, which the engine draws from a description."""

from functools import partial
from typing import Literal

from bot.mcmc.settings import RunSettings
from bot.plots import jobs
from bot.questions.base import Picture
from bot.questions.localized import Localized
from bot.questions.variants import Model
from bot.text import Lang


class Figure(Model):
    """One of `/simulate`'s views."""

    alt: Localized
    view: Literal["default", "compare", "walk"] = "default"
    simulate: RunSettings = RunSettings()

    def picture(self, lang: Lang) -> Picture:
        settings = self.simulate.but(seed=self.simulate.seed or 1)
        return Picture(partial(jobs.figure, settings, self.view, lang), self.alt.pick(lang))
