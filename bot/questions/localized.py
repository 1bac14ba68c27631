"""A lesson's text, in one language or both."""

from typing import Annotated

from pydantic import ConfigDict, Field, RootModel, StringConstraints

from bot.text import Lang

_Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=3000)]


class Localized(RootModel[_Words | Annotated[dict[Lang, _Words], Field(min_length=1)]]):
    """Either one string for everybody, or `{en: ..., zh: ...}`."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    def pick(self, lang: Lang) -> str:
        """The text in `lang`, else in the language that the author did write."""
        if isinstance(self.root, str):
            return self.root
        return self.root.get(lang) or next(iter(self.root.values()))
