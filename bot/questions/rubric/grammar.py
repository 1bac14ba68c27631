"""What the matcher knows of English and Chinese: the word lists in `content/language`."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum, auto
from functools import cache

from bot.questions.rubric.lexicon import Hit, Lexicon
from bot.questions.rubric.tokens import Token
from bot.text import CONTENT, LANGUAGES


class Role(StrEnum):
    """The job of a word. The files in `content/language` describe each."""

    SENTENCE_END = auto()
    PAUSE = auto()
    CONJUNCTION = auto()
    DIGRESSION = auto()
    CONCESSION = auto()
    NEGATION = auto()
    ASIDE = auto()
    FAILURE = auto()
    DISMISSAL = auto()
    REFUTATION = auto()
    NEGATION_END = auto()
    RHETORICAL = auto()
    DOUBT = auto()
    PLEA = auto()
    PREPOSITION = auto()
    PRONOUN = auto()
    LISTING = auto()
    FILLER = auto()
    ORDINARY = auto()


def split_phrases(listed: str) -> list[str]:
    """The phrases of a list that is written with commas."""
    return [phrase.strip() for phrase in re.split(r"[,，、]", listed) if phrase.strip()]


@cache
def _lexicon() -> Lexicon:
    phrases: dict[str, list[str]] = defaultdict(list)
    for lang in LANGUAGES:
        lists = tomllib.loads((CONTENT / "language" / f"{lang}.toml").read_text("utf-8"))
        for role, listed in lists.items():
            phrases[Role(role)] += split_phrases(listed) if isinstance(listed, str) else listed
    return Lexicon(phrases, shortest_inflected=4)  # "noted" is no form of "not"


def find_grammar(tokens: Sequence[Token]) -> list[Hit]:
    """The words of grammar among the tokens, each named by its roles."""
    return _lexicon().find(tokens)
